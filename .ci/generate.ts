import { writeFile } from 'node:fs/promises';
import { generatedFiles, pathOf } from './generated.js';

for (const [file, text] of Object.entries(generatedFiles())) await writeFile(pathOf(file), text);
