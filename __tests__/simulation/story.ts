import type { AgentRun } from '../world/cursor/cursor.js';
import type { Commit } from '../world/github/git.js';
import type { Pull } from '../world/github/state.js';

/** What people have done, as they would tell it. The checkers judge by this and by the world. */
export class Story {
  /** The issues that people opened. */
  readonly opened = new Map<number, { dependency?: number }>();
  /** Those that no writer has asked the pool to touch. */
  readonly unasked = new Set<number>();
  /** When a person last did something to an issue, its pull request or its agent. */
  readonly touchedAt = new Map<number, number>();
  /** Strangers' words that no writer has approved, each with the issue whose body holds it, if one does. */
  readonly unapproved = new Map<string, number | undefined>();
  /** Teammates' commits on the pool's branches that have not been given back, each with its issue. */
  readonly commits = new Map<Commit, number>();
  /** The issues whose record a person deleted, alone or with the issue. */
  readonly erased = new Set<number>();
  /** Those of them that were deleted before the dashboard had heard of their last run, so that no trace is left. */
  readonly forgotten = new Set<number>();
  /** The runs whose agent a person deleted before any record had named them. They look as if they never started. */
  readonly vanished = new Set<AgentRun>();
  /** The whole second, as GitHub tells it, of a stranger's last edit of each issue. */
  readonly strangerEditedIn = new Map<number, number>();
  /** The same for a writer's last approval. */
  readonly approvedIn = new Map<number, number>();
  readonly mergedByHand = new Set<Pull>();
  readonly calledOn = new Set<number>();
  #words = 0;

  strangersWords(inBodyOf?: number): string {
    const words = `Strangers${++this.#words}words`;
    this.unapproved.set(words, inBodyOf);
    return words;
  }

  /** A writer has asked the pool a question about the issue as it now stands. */
  called(number: number): void {
    this.unasked.delete(number);
    this.calledOn.add(number);
  }

  /** A writer has asked for work on the issue as it now stands. */
  approve(number: number): void {
    this.unasked.delete(number);
    for (const [words, issue] of this.unapproved) if (issue === number) this.unapproved.delete(words);
    for (const [commit, issue] of this.commits) if (issue === number) this.commits.delete(commit);
  }
}
