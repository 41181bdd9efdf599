// What to tell the organizer, by the name of the browser's error.
const LAPSED = "The browser needs your permission to use the folder again.";
const CAUSES = {
  QuotaExceededError: "The storage is full. Make room on this computer, then try again. What was stored before is safe.",
  NotAllowedError: LAPSED,
  SecurityError: "The browser refuses to store anything for this page. Allow site data, or leave the private window.",
  UnknownError: "The browser could not store anything for this page. Leave the private window, or close other tabs and reload.",
  NotFoundError: "The place where your events are kept is gone. Put the folder back and reload, or change place.",
  NoModificationAllowedError: "A file is read-only, or open in another program. Close it there, then try again.",
  NetworkError: "The desk could not be downloaded whole. Check the network, and reload in a few minutes.",
};

export function trouble(error, lead = "") {
  const cause = error.sentence ?? CAUSES[error.name] ?? `The browser says: ${error.message ?? error}`;
  return { trouble: `${lead} ${cause}`.trim(), lapsed: cause === LAPSED };
}

export const errorSaying = (sentence) => Object.assign(new Error(sentence), { sentence });
