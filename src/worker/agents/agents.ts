import type { RunnerEngineName } from '../../model/stage.js';
import type { Agent } from './agent.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { command } from './command.js';

export const AGENTS: Record<RunnerEngineName, Agent> = { claude, codex, command };
