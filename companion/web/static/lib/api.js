import { t, words } from "./text.js";

const RETRIES = 3;
const TIMEOUT_MS = 8000;
const UPLOAD_TIMEOUT_MS = 60000;

export class Refused extends Error {
  constructor(status, answer) {
    const text = answer.assumed ? t("rules.assumed", { ruling: answer }) : words(answer);
    super(answer.rule ? t("page.refused", { rule: answer.rule, why: text }) : text);
    this.status = status;
    this.rule = answer.rule;
  }
}

export async function request(path, { token, body, headers = {}, signal } = {}) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: {
      ...headers,
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body !== undefined && !isFile && { "Content-Type": "application/json" }),
    },
    body: isFile ? body : JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout?.(isFile ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS),
  });
  if (!response.ok) throw new Refused(response.status, await response.json());
  return response;
}

export const call = async (path, options) => (await request(path, options)).json();

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends an action. The key makes it safe to send again when the answer is lost. */
export async function send(path, token, body) {
  // Not crypto.randomUUID, which plain HTTP lacks.
  const headers = { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  for (let attempt = 1; ; attempt++) {
    try {
      return await call(path, { token, body, headers });
    } catch (error) {
      if (error instanceof Refused || attempt > RETRIES) throw error;
      await pause(500 * attempt);
    }
  }
}
