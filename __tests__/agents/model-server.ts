import type { Reply, Request } from '../world/http.js';
import type { World } from '../world/world.js';

/** What the model does next: run a shell command, say its last words, or have the request refused. */
export type Turn = { shell: string } | { say: string } | { status: number; code: string; message: string };

export const MODEL_KEY = 'dummy-model-key-0123456789';
/** Of every reply. */
export const TOKENS = { input: 1000, output: 200 };

function stream(events: { type: string }[]): Reply {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  return { status: 200, headers: { 'content-type': 'text/event-stream' }, body };
}

function anthropic(turn: Turn, id: string, model: string) {
  const calls = 'shell' in turn;
  const usage = { input_tokens: TOKENS.input, output_tokens: 0 };
  const block = calls ? { type: 'tool_use', id: `toolu_${id}`, name: 'Bash', input: {} } : { type: 'text', text: '' };
  const delta = calls
    ? { type: 'input_json_delta', partial_json: JSON.stringify({ command: turn.shell }) }
    : { type: 'text_delta', text: turn.say };
  const ending = { stop_reason: calls ? 'tool_use' : 'end_turn' };
  return [
    {
      type: 'message_start',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: ending, usage: { output_tokens: TOKENS.output } },
    { type: 'message_stop' },
  ];
}

function openai(turn: Turn, id: string) {
  const item =
    'shell' in turn
      ? { type: 'function_call', call_id: id, name: 'exec_command', arguments: JSON.stringify({ cmd: turn.shell }) }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: turn.say }] };
  const usage = {
    input_tokens: TOKENS.input,
    output_tokens: TOKENS.output,
    total_tokens: TOKENS.input + TOKENS.output,
  };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage } },
  ];
}

/** Anthropic's Messages API and OpenAI's Responses API on the world's port, playing a script. */
export class ModelServer {
  /** Taken in order. The last one repeats. */
  turns: Turn[] = [];
  /** A model that is not offered. */
  unknownModel?: string;
  readonly requests: Request[] = [];
  readonly env: Record<string, string>;

  constructor(world: World) {
    world.mount('model', '/model', (request) => this.#serve(request));
    this.env = {
      ...{ ANTHROPIC_BASE_URL: `${world.url}/model`, ANTHROPIC_API_KEY: MODEL_KEY, CLAUDE_CODE_MAX_RETRIES: '0' },
      ...{ OPENAI_BASE_URL: `${world.url}/model/v1`, CODEX_API_KEY: MODEL_KEY },
      ...{ DISABLE_TELEMETRY: '1', DISABLE_ERROR_REPORTING: '1' },
    };
  }

  /** The whole conversation, as the latest request tells it. */
  get conversation(): string {
    return `${this.requests.at(-1)?.raw}`;
  }

  #serve(request: Request): Reply {
    if (!/^\/v1\/(messages|responses)$/.test(request.path)) return { status: 404 };
    const id = `${this.requests.push(request)}`;
    const turn = this.#next(request);
    if ('status' in turn) {
      const { status, code, message } = turn;
      return { status, body: { type: 'error', error: { type: code, code, message } } };
    }
    return stream(request.path === '/v1/messages' ? anthropic(turn, id, request.body.model) : openai(turn, id));
  }

  #next({ headers, body }: Request): Turn {
    if (headers['x-api-key'] !== MODEL_KEY && headers.authorization !== `Bearer ${MODEL_KEY}`) {
      return { status: 401, code: 'authentication_error', message: 'The key is not valid.' };
    }
    if (body.model === this.unknownModel) return { status: 404, code: 'not_found_error', message: 'No such model.' };
    return (this.turns.length > 1 ? this.turns.shift() : this.turns[0]) as Turn;
  }
}
