// A GGUF model of 100 kB whose weights are set by formula, so that real llama.cpp gives known replies.

const WIDTH = 32;
const [UINT32, INT32, FLOAT32, BOOLEAN, STRING, ARRAY] = [4, 5, 6, 7, 8, 9];
const [NORMAL, UNKNOWN, CONTROL, USER_DEFINED, BYTE] = [1, 2, 3, 4, 6];

const TEMPLATE = `
{%- if tools %}<|im_start|>system
{% for tool in tools %}{{ tool | tojson }}{% endfor %}<|im_end|>
{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}
{% if message.role == 'tool' %}<result>{% endif %}{{ message.content or '' }}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}`.trim();

function number(type, value) {
  const bytes = Buffer.alloc(4);
  bytes[type === FLOAT32 ? 'writeFloatLE' : 'writeInt32LE'](value);
  return bytes;
}
const uint32 = (value) => number(UINT32, value);
const uint64 = (value) => Buffer.concat([uint32(value), uint32(0)]);
const string = (text) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);

function scalar(type, value) {
  if (type === BOOLEAN) return Buffer.of(Number(value));
  return type === STRING ? string(value) : number(type, value);
}

function field([key, [type, value]]) {
  const body = Array.isArray(value)
    ? [uint32(ARRAY), uint32(type), uint64(value.length), ...value.map((item) => scalar(type, item))]
    : [uint32(type), scalar(type, value)];
  return Buffer.concat([string(key), ...body]);
}

/** Tensors are `{ shape, values }`, and each takes a multiple of 32 bytes. */
function ggufFile(fields, tensors) {
  const data = Object.values(tensors).map(({ values }) => Buffer.from(values.buffer));
  const index = Object.entries(tensors).flatMap(([name, { shape }], position) => {
    const offset = Buffer.concat(data.slice(0, position)).length;
    return [string(name), uint32(shape.length), ...shape.map(uint64), uint32(0), uint64(offset)];
  });
  const counts = [uint64(data.length), uint64(Object.keys(fields).length)];
  const parts = [Buffer.from('GGUF'), uint32(3), ...counts, ...Object.entries(fields).map(field), ...index];
  const head = Buffer.concat(parts);
  return Buffer.concat([head, Buffer.alloc(-head.length & 31), ...data]);
}

/** Zero but for `cells`, each `[row, column, value]`. */
function matrix(rows, cells = []) {
  const values = new Float32Array(rows * WIDTH);
  for (const [row, column, value] of cells) values[row * WIDTH + column] = value;
  return { shape: [WIDTH, rows], values };
}

/**
 * It makes `call`, which is `[tool, arguments]`. Once the conversation holds a result, it says `reply`. Where a grammar
 * forbids the call, it gives the JSON of `answer`. Each of the three is one token.
 */
export function tinyModel({ call: [name, values], reply, answer, template = TEMPLATE }) {
  const callText = `<tool_call>\n{"name": "${name}", "arguments": ${JSON.stringify(values)}}\n</tool_call>`;
  const tokens = [
    ['<unk>', UNKNOWN],
    ['<|im_start|>', CONTROL],
    ['<|im_end|>', CONTROL],
    ['<result>', USER_DEFINED],
    ...[callText, reply, JSON.stringify(answer), ' '].map((text) => [text.replaceAll(' ', '▁'), NORMAL]),
    ...Array.from({ length: 256 }, (_, byte) => [
      `<0x${Buffer.of(byte).toString('hex').toUpperCase()}>`,
      BYTE,
    ]),
  ];
  const [START, END, RESULT, CALL, REPLY, ANSWER] = [1, 2, 3, 4, 5, 6];

  // What the dimensions of the hidden state stand for.
  const [IS_PROMPT, IS_OWN, IS_RESULT, SAW_RESULT] = [0, 1, 2, 3];
  const dimensionOf = { [RESULT]: IS_RESULT, [CALL]: IS_OWN, [REPLY]: IS_OWN, [ANSWER]: IS_OWN };
  const ones = { shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) };
  const unused = ['attn_q', 'attn_k', 'ffn_gate', 'ffn_up', 'ffn_down'];

  return ggufFile(
    {
      'general.architecture': [STRING, 'llama'],
      'llama.context_length': [UINT32, 4096],
      'llama.embedding_length': [UINT32, WIDTH],
      'llama.feed_forward_length': [UINT32, WIDTH],
      'llama.block_count': [UINT32, 1],
      'llama.attention.head_count': [UINT32, 1],
      'llama.attention.layer_norm_rms_epsilon': [FLOAT32, 1e-5],
      'tokenizer.chat_template': [STRING, template],
      'tokenizer.ggml.model': [STRING, 'llama'],
      'tokenizer.ggml.tokens': [STRING, tokens.map(([text]) => text)],
      'tokenizer.ggml.token_type': [INT32, tokens.map(([, type]) => type)],
      // A space before the role would not fit the grammar of a reply.
      'tokenizer.ggml.add_space_prefix': [BOOLEAN, false],
      'tokenizer.ggml.bos_token_id': [UINT32, START],
      'tokenizer.ggml.eos_token_id': [UINT32, END],
    },
    {
      'token_embd.weight': matrix(
        tokens.length,
        tokens.map((_, token) => [token, dimensionOf[token] ?? IS_PROMPT, 1]),
      ),
      ...Object.fromEntries(unused.map((part) => [`blk.0.${part}.weight`, matrix(WIDTH)])),
      // With no queries or keys, attention is the mean over all earlier tokens.
      'blk.0.attn_v.weight': matrix(WIDTH, [[0, IS_RESULT, 1]]),
      'blk.0.attn_output.weight': matrix(WIDTH, [[SAW_RESULT, 0, 2000]]),
      'blk.0.attn_norm.weight': ones,
      'blk.0.ffn_norm.weight': ones,
      'output_norm.weight': ones,
      'output.weight': matrix(tokens.length, [
        [ANSWER, IS_PROMPT, 50],
        [CALL, IS_PROMPT, 100],
        [REPLY, SAW_RESULT, 100],
        [END, IS_OWN, 100_000],
      ]),
    },
  );
}
