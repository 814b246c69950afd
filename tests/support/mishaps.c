/* Preloaded into a server, to bring on what a Pi suffers. mishaps.py sets the
 * files in $MISHAPS. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define REAL(function) ((typeof(&function))dlsym(RTLD_NEXT, #function))

static long setting(const char *name) {
  char path[4096], text[32] = "";
  const int before = errno;
  snprintf(path, sizeof path, "%s/%s", getenv("MISHAPS"), name);
  const long value = readlink(path, text, sizeof text - 1) > 0 ? atol(text) : 0;
  errno = before;
  return value;
}

/* Lists each operation on a file under $WATCHED, and dies just before the one
 * that "kill" numbers. */
static void step(const char *operation, int folder, const char *name) {
  static _Atomic long steps;
  const char *watched = getenv("WATCHED");
  if (!watched)
    return;
  const int before = errno;
  char own[64], path[4096] = "", list[4096];
  snprintf(own, sizeof own, "/proc/self/fd/%d", folder);
  const int is_watched = name[0] == '/'
                             ? !strncmp(name, watched, strlen(watched))
                             : readlink(own, path, sizeof path - 1) > 0 &&
                                   !strncmp(path, watched, strlen(watched));
  if (is_watched) {
    snprintf(list, sizeof list, "%s/steps", getenv("MISHAPS"));
    FILE *file = fopen(list, "a");
    fprintf(file, "%s %s%s\n", operation, path, name);
    fclose(file);
    if (++steps == setting("kill"))
      kill(getpid(), SIGKILL);
  }
  errno = before;
}

#define WATCH(type, function, folder, name, parameters, arguments)             \
  type function parameters {                                                   \
    step(#function, folder, name);                                             \
    return REAL(function) arguments;                                           \
  }

WATCH(ssize_t, write, file, "", (int file, const void *data, size_t count),
      (file, data, count))
WATCH(int, ftruncate64, file, "", (int file, off64_t size), (file, size))
WATCH(int, fchown, file, "", (int file, uid_t user, gid_t group),
      (file, user, group))
WATCH(int, lchown, AT_FDCWD, path, (const char *path, uid_t user, gid_t group),
      (path, user, group))
WATCH(int, chmod, AT_FDCWD, path, (const char *path, mode_t mode), (path, mode))
WATCH(int, mkdir, AT_FDCWD, path, (const char *path, mode_t mode), (path, mode))
WATCH(int, rmdir, AT_FDCWD, path, (const char *path), (path))
WATCH(int, rename, AT_FDCWD, to, (const char *from, const char *to), (from, to))
WATCH(int, unlink, AT_FDCWD, path, (const char *path), (path))
WATCH(int, unlinkat, folder, path, (int folder, const char *path, int flags),
      (folder, path, flags))
WATCH(int, linkat, folder, to,
      (int source, const char *from, int folder, const char *to, int flags),
      (source, from, folder, to, flags))

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = va_arg(rest, mode_t);
  va_end(rest);
  if ((flags & O_ACCMODE) != O_RDONLY)
    step("open", AT_FDCWD, path);
  return REAL(open64)(path, flags, mode);
}

/* SQLite writes with this alone. */
ssize_t pwrite64(int file, const void *data, size_t count, off64_t at) {
  step("pwrite64", file, "");
  const long failure = setting("errno");
  if (!failure)
    return REAL(pwrite64)(file, data, count, at);
  errno = (int)failure;
  return -1;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  const int result = REAL(clock_gettime)(clock, time);
  if (clock == CLOCK_REALTIME)
    time->tv_sec += 86400 * setting("days");
  return result;
}

/* What a power cut would leave of a file is what it held when it was last
 * synced. */
static int keep_as_synced(int file) {
  struct stat status;
  if (fstat(file, &status) || !S_ISREG(status.st_mode) || !setting("power"))
    return 0;
  char own[64], kept[4096], partial[4200];
  snprintf(own, sizeof own, "/proc/self/fd/%d", file);
  snprintf(kept, sizeof kept, "%s/synced/%ju", getenv("MISHAPS"),
           (__uintmax_t)status.st_ino);
  snprintf(partial, sizeof partial, "%s.partial", kept);
  const int is_readable = (fcntl(file, F_GETFL) & O_ACCMODE) != O_WRONLY;
  const int source =
      is_readable
          ? file
          : open(own, O_RDONLY); /* closing a second one would drop its locks */
  const int copy = open(partial, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  off_t at = 0;
  while (sendfile(copy, source, &at, 1 << 24) > 0) {
  }
  close(copy);
  if (!is_readable)
    close(source);
  return rename(partial, kept);
}

int fsync(int file) {
  step("sync", file, "");
  return REAL(fsync)(file) ?: keep_as_synced(file);
}

int fdatasync(int file) {
  step("sync", file, "");
  return REAL(fdatasync)(file) ?: keep_as_synced(file);
}
