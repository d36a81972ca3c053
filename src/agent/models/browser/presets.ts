/** A model on a hub whose chat template has a place for tools. */
export interface Preset {
  title: string;
  note: string;
  address: string;
  bytes: number;
}

const HUB = 'https://huggingface.co';

export const PRESETS: [Preset, ...Preset[]] = [
  {
    title: 'Qwen3 0.6B',
    note: 'The smallest, and so the quickest.',
    address: `${HUB}/Qwen/Qwen3-0.6B-GGUF/resolve/main/Qwen3-0.6B-Q8_0.gguf`,
    bytes: 639_446_688,
  },
  {
    title: 'Qwen3 1.7B',
    note: 'Three times the parameters. Best with a graphics card.',
    address: `${HUB}/unsloth/Qwen3-1.7B-GGUF/resolve/main/Qwen3-1.7B-Q4_K_M.gguf`,
    bytes: 1_107_409_472,
  },
  {
    title: 'Qwen2.5 1.5B Instruct',
    note: 'An older family, to compare with.',
    address: `${HUB}/Qwen/Qwen2.5-1.5B-Instruct-GGUF/resolve/main/qwen2.5-1.5b-instruct-q4_k_m.gguf`,
    bytes: 1_117_320_736,
  },
];
