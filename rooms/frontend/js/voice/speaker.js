/** Plays recordings, or the device's own speech. Nothing else ever waits for either. */

/** @typedef {"heard" | "blocked" | "unplayable" | "speechless"} Outcome */
/** @typedef {Blob | {text: string, voice: SpeechSynthesisVoice}} Line */

/** Android lists voices that it lacks, and they neither start nor fail. */
const START_MS = 1500;

/**
 * The device's voice for a language. A Hindi voice can read Nepali's letters.
 * @param {string} language
 */
export function deviceVoice(language) {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const find = (/** @type {string} */ code) => voices.find(({ lang }) => lang.split(/[-_]/)[0] === code);
  return find(language) ?? (language === "ne" ? find("hi") : undefined) ?? find("en");
}

/**
 * @param {HTMLAudioElement} audio
 * @param {(outcome: Outcome) => void} tell
 */
export function createSpeaker(audio, tell) {
  /** @type {Line[]} */
  let waiting = [];
  /** @type {(() => void) | undefined} Ends the line that is being said. */
  let cutOff;

  /** @param {Blob} blob */
  function play(blob) {
    const url = URL.createObjectURL(blob);
    const stop = () => {
      audio.onended = null;
      audio.pause();
      URL.revokeObjectURL(url);
    };
    audio.src = url;
    audio.onended = next;
    audio.play().then(
      () => tell("heard"),
      ({ name }) => {
        if (cutOff !== stop) return;
        hush();
        if (name !== "AbortError") tell(name === "NotAllowedError" ? "blocked" : "unplayable");
      },
    );
    return stop;
  }

  /** @param {{text: string, voice: SpeechSynthesisVoice}} line */
  function speak({ text, voice }) {
    const utterance = new SpeechSynthesisUtterance(text);
    const timer = setTimeout(() => tell("speechless"), START_MS);
    utterance.lang = voice.lang;
    utterance.onstart = () => {
      clearTimeout(timer);
      tell("heard");
    };
    utterance.onend = next;
    utterance.onerror = ({ error }) => {
      hush();
      tell(error === "not-allowed" ? "blocked" : "speechless");
    };
    speechSynthesis.speak(utterance);
    return () => {
      clearTimeout(timer);
      utterance.onend = utterance.onerror = null;
      speechSynthesis.cancel();
    };
  }

  function next() {
    cutOff?.();
    const line = waiting.shift();
    cutOff = line && (line instanceof Blob ? play(line) : speak(line));
  }

  function hush() {
    waiting = [];
    next();
  }

  return {
    hush,
    /** Say these after whatever is being said. @param {Line[]} lines */
    add(lines) {
      waiting.push(...lines);
      if (!cutOff) next();
    },
  };
}
