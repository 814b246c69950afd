/* Preloaded into a server, to bring on what a Pi suffers. mishaps.py sets the files in $MISHAPS. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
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

/* SQLite writes with this alone. */
ssize_t pwrite64(int file, const void *data, size_t count, off64_t at) {
    const long failure = setting("errno");
    if (!failure) return REAL(pwrite64)(file, data, count, at);
    errno = (int)failure;
    return -1;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    const int result = REAL(clock_gettime)(clock, time);
    if (clock == CLOCK_REALTIME) time->tv_sec += 86400 * setting("days");
    return result;
}

/* What a power cut would leave of a file is what it held when it was last synced. */
static int keep_as_synced(int file) {
    struct stat status;
    if (fstat(file, &status) || !S_ISREG(status.st_mode) || !setting("power")) return 0;
    char own[64], kept[4096], partial[4200];
    snprintf(own, sizeof own, "/proc/self/fd/%d", file);
    snprintf(kept, sizeof kept, "%s/synced/%ju", getenv("MISHAPS"), (__uintmax_t)status.st_ino);
    snprintf(partial, sizeof partial, "%s.partial", kept);
    const int is_readable = (fcntl(file, F_GETFL) & O_ACCMODE) != O_WRONLY;
    const int source =
        is_readable ? file : open(own, O_RDONLY); /* closing a second one would drop its locks */
    const int copy = open(partial, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    off_t at = 0;
    while (sendfile(copy, source, &at, 1 << 24) > 0) {
    }
    close(copy);
    if (!is_readable) close(source);
    return rename(partial, kept);
}

int fsync(int file) { return REAL(fsync)(file) ?: keep_as_synced(file); }
int fdatasync(int file) { return REAL(fdatasync)(file) ?: keep_as_synced(file); }
