import { isRefusal } from '../github/errors.js';
import { addComment, plain } from '../github/mutations.js';
import type { Mutation } from '../github/writer.js';
import type { Item } from '../model/issue.js';
import type { Write } from '../model/plan.js';
import type { ItemRecord } from '../model/record.js';
import { afterWrite, subjectAfterWrite } from '../plan/assume.js';
import { renderNotice } from '../report/notice-comment.js';
import type { Observer } from './observer.js';
import { saveRecord } from './record-writer.js';

/** Writes to one item, and keeps the snapshot in step, so that nothing has to be read back. */
export class ItemWriter {
  constructor(
    private readonly observer: Observer,
    public item: Item,
  ) {}

  /** Where another tick was first, the item is left to it. */
  async save(record: ItemRecord): Promise<void> {
    const saved = await saveRecord(this.observer, this.item, record);
    if (saved) this.update(saved);
    else this.observer.snapshot.spoiled.add(this.item.number);
  }

  async write(writes: readonly Write[]): Promise<void> {
    const outcomes = await Promise.allSettled(writes.map((write) => this.send(write)));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    this.assume(writes);
  }

  /** Shows the snapshot these writes, and this record, as made. */
  assume(writes: readonly Write[], record?: ItemRecord): void {
    const { facts, viewer } = this.observer.snapshot;
    const { stored } = this.item;
    const item =
      stored && record
        ? { ...this.item, stored: { ...stored, value: { ...record, revision: stored.value.revision } } }
        : this.item;
    this.update(writes.reduce((before, write) => afterWrite(before, write, viewer), item));
    for (const [query, work] of facts.all('work')) {
      if (work.pull) facts.set('work', query, { ...work, pull: writes.reduce(subjectAfterWrite, work.pull) });
    }
  }

  private update(item: Item): void {
    this.item = { ...item, updatedAt: Math.max(item.updatedAt, item.stored?.editedAt ?? 0) };
    this.observer.snapshot.facts.set('item', item.number, this.item);
  }

  private async send(write: Write): Promise<void> {
    const mutation = await this.mutationFor(write);
    await this.observer.session.github.writer.write(mutation).catch((error: unknown) => {
      // Tidying up may find the thing gone already, or protected. Neither may keep the issue in flight.
      const optional = ['delete-branch', 'delete-comment', 'notice', 'react'].includes(write.kind);
      if (!optional || !isRefusal(error)) throw error;
      if (error.fault !== 'missing') this.observer.journal.warnings.add(`#${this.item.number}: ${error.message}`);
    });
  }

  private async mutationFor(write: Write): Promise<Mutation> {
    switch (write.kind) {
      case 'add-labels':
      case 'remove-labels': {
        const name = write.kind === 'add-labels' ? 'addLabelsToLabelable' : 'removeLabelsFromLabelable';
        return plain(name, { labelableId: write.subjectId, labelIds: await this.observer.labelIds.of(write.labels) });
      }
      case 'notice':
        return addComment(write.subjectId, renderNotice(write.notice));
      case 'react':
        return plain('addReaction', { subjectId: write.subjectId, content: 'EYES' });
      case 'edit-issue':
        return plain('updateIssue', { id: write.issueId, title: write.title, body: write.body });
      case 'close-issue':
        return plain('closeIssue', { issueId: write.issueId, stateReason: 'COMPLETED' });
      case 'delete-comment':
        return plain('deleteIssueComment', { id: write.commentId });
      case 'delete-branch':
        return plain('deleteRef', { refId: write.refId });
    }
  }
}
