import { locale, lookUp, t } from "./catalogue.ts";

/**
 * Why the server refused, in the language in use. The server's own sentence is English and may give
 * a figure, so English keeps it. It also stands in for a reason that only a newer server has.
 */
export function refusalText({ reason, message }: { reason: string; message: string }): string {
  return /^en\b/.test(locale()) ? message : (lookUp(t.refusals, reason) ?? message);
}
