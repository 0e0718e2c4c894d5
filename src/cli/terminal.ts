import { clip } from '../model/clip.js';
import { SECOND } from '../model/time.js';
import { oneLine } from '../report/text.js';
import type { Log } from '../tick/session.js';

/** Control characters but the line feed, and the marks that reorder text. Issue titles can hold any of them. */
const UNSAFE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;
const CLEAR_LINE = '\r\u001b[K';

/** The shared messages name the action's inputs. Here the same values come from the environment. */
const LOCAL_NAMES: [input: RegExp, local: string][] = [
  [/the "github-token" input/g, 'GH_TOKEN, GITHUB_TOKEN or "gh auth status"'],
  [/the `cursor-api-key` input/g, "CURSOR_API_KEY here, and the workflow's secret of that name,"],
];

export function printable(text: string): string {
  return LOCAL_NAMES.reduce((said, [input, local]) => said.replace(input, local), text).replace(UNSAFE, ' ');
}

/** Escapes what `JSON.stringify` lets through, so the value is unchanged and the terminal is safe. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** One line on a terminal that says what is being done and for how long. Into a pipe it writes nothing. */
export class Progress implements Log {
  private doing = 'Reading';
  private readonly began = performance.now();

  constructor(private readonly stream: NodeJS.WriteStream) {}

  async during<T>(work: () => Promise<T>): Promise<T> {
    const timer = setInterval(() => this.draw(), SECOND);
    try {
      return await work();
    } finally {
      clearInterval(timer);
      if (this.stream.isTTY) this.stream.write(CLEAR_LINE);
    }
  }

  group<T>(name: string, work: () => Promise<T>): Promise<T> {
    this.info(name);
    return work();
  }

  info(line: string): void {
    this.doing = line;
    this.draw();
  }

  private draw(): void {
    if (!this.stream.isTTY) return;
    const seconds = Math.round((performance.now() - this.began) / SECOND);
    this.stream.write(CLEAR_LINE + clip(`${seconds}s ${oneLine(this.doing)}`, (this.stream.columns || 80) - 1));
  }
}
