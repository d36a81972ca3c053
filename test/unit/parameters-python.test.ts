import { describe, expect, it } from 'vitest';
import { INTEGER, NUMBER, py, STRING } from './analysis.ts';

describe('Python annotations', () => {
  it.each([
    ['Optional[str]', { type: ['string', 'null'] }],
    ['Union[int, str]', { type: ['integer', 'string'] }],
    ['int | float', NUMBER],
    ['typing.List["int"]', { type: 'array', items: INTEGER }],
    ['dict[str, float]', { type: 'object', additionalProperties: NUMBER }],
    ['set[str]', { type: 'array', items: STRING }],
    ['tuple[int, ...]', { type: 'array', items: INTEGER }],
    ['tuple[float, float]', { type: 'array', items: NUMBER, minItems: 2, maxItems: 2 }],
    ['str | list[str]', { anyOf: [STRING, { type: 'array', items: STRING }] }],
    ['Literal[1, -2]', { type: 'integer', enum: [1, -2] }],
    ['datetime.date', { type: 'string', format: 'date' }],
    ['UUID', { type: 'string', format: 'uuid' }],
    ['Annotated[int, "Seats.", Field(ge=1)]', { type: 'integer', description: 'Seats.', minimum: 1 }],
    ['conlist(int, min_length=1)', { type: 'array', items: INTEGER, minItems: 1 }],
    ['tuple[()]', { type: 'array', minItems: 0, maxItems: 0 }],
    ['bytes | Path', STRING],
    ['Decimal', { type: ['number', 'string'] }],
    ['timedelta', { type: ['string', 'number'], examples: ['PT1H30M'] }],
    ['dict[int, int]', { type: 'object', additionalProperties: INTEGER }],
    ['Any', {}],
  ])('reads %s', (annotation, schema) => {
    expect(py(`def main(x: ${annotation}, y): pass`).inputs.x).toEqual(schema);
  });

  it('makes a parameter with a default optional', () => {
    const { inputs, required } = py(
      'def main(a, b=3, *, c: str | None = None, d: float = Field(1.5, le=9), e: str = Field(...)): pass',
    );
    expect(required).toEqual(['a', 'e']);
    expect(inputs).toEqual({
      a: {},
      b: { ...INTEGER, default: 3 },
      c: STRING,
      d: { ...NUMBER, maximum: 9, default: 1.5 },
      e: STRING,
    });
  });

  it("names a model's fields as pydantic reads them", () => {
    const { inputs } = py(`
class Part(BaseModel):
    a: int = Field(alias="A", validation_alias="first")
    b: Annotated[int, Field(alias="second")]
def main(part: Part, other): pass`);
    expect(inputs.part.required).toEqual(['first', 'second']);
  });

  it('reads enums, dataclasses, typed dictionaries and inherited models', () => {
    const { inputs } = py(`
class Size(StrEnum):
    SMALL = auto()
    LARGE = "xl"
@dataclass
class Crate:
    kilos: float  # Gross weight.
    labels: list[str] = field(default_factory=list)
    count: ClassVar[int] = 0
class Extras(TypedDict, total=False):
    note: str
    code: Required[int]
class Base(BaseModel):
    id: int = Field(description="The number.")
class Part(Base):
    parts: list["Part"] = []
def main(crate: Crate, extras: Extras, part: Part, size: Size = Size.SMALL): pass`);
    expect(inputs.size).toEqual({ ...STRING, enum: ['small', 'xl'], default: 'small' });
    expect(inputs.crate).toEqual({
      type: 'object',
      properties: {
        kilos: { ...NUMBER, description: 'Gross weight.' },
        labels: { type: 'array', items: STRING },
      },
      required: ['kilos'],
    });
    expect(inputs.extras.required).toEqual(['code']);
    expect(inputs.part.properties).toEqual({
      id: { ...INTEGER, description: 'The number.' },
      parts: { type: 'array', items: { type: 'object' }, default: [] },
    });
  });
});

describe('Python docstrings', () => {
  it.each([
    [
      'Google',
      'Args:\n        seats (int): How many\n            to book.\n\n    Returns:\n        seats: Not this.',
    ],
    ['reST', ':param seats: How many\n        to book.\n    :type seats: int\n    :returns: Not this.'],
    [
      'NumPy',
      'Parameters\n    ----------\n    seats : int, optional\n        How many\n        to book.\n\n    Returns\n    -------\n    seats : str',
    ],
  ])('reads the %s style', (_style, section) => {
    const { inputs, description } = py(
      `def main(seats):\n    """Books a\n    table.\n\n    ${section}\n    """`,
    );
    expect(description).toBe('Books a table.');
    expect(inputs.seats).toEqual({ ...INTEGER, description: 'How many to book.' });
  });
});

describe('Python names', () => {
  it('finds $names in code and f-strings, but not in text or comments', () => {
    expect(py('# $no\nreturn f"{$first} $nor" + $second').undeclared).toEqual(['first', 'second']);
  });

  it('finds the keys of input, with their defaults', () => {
    const { inputs, required } = py(
      'def run(input):\n    input["own"] = 1\n    return input["a"], input.get("b", "x"), input["own"]',
    );
    expect([inputs, required]).toEqual([{ a: {}, b: { ...STRING, default: 'x' } }, ['a']]);
  });

  it('adds bare names that nothing defines, without calling them drift', () => {
    const { names, undeclared } = py(`
import os.path, math as m
from re import sub
LIMIT = 3
def execute(input, context):
    for i, (j, *k) in enumerate(Rows):
        with open(os.sep) as file:
            missing_helper(i, j, k, file, key=[x for x in k if (y := x)], other=lambda z: z + y)
    try:
        return json.dumps(Guest.strip()), m.pi, sub, LIMIT, env.KEY, memory, sum(n for n in k)
    except ValueError as error:
        print(error)
if __name__ == "__main__":
    print(demo)`);
    expect([names, undeclared]).toEqual([['Rows', 'Guest'], []]);
  });

  it('skips what the calling rules fill in other ways', () => {
    const source =
      'rate = 2\nclass Shop:\n    def price(self, sku, rate, user, context, input, **rest): pass';
    expect(py(source, {}, { entry: 'Shop.price', metadataInputs: { user: 'id' } }).names).toEqual(['sku']);
  });

  it('picks the one function that is not a helper', () => {
    expect(py('def twice(n): return n * 2\ndef area(side): return twice(side)\narea(2)').names).toEqual([
      'side',
    ]);
  });

  it('types the names that top-level code passes to the entry function', () => {
    expect(py('def main(a: int, b: str): pass\nprint(main($count, b=label))').inputs).toEqual({
      count: INTEGER,
      label: STRING,
    });
  });

  it('takes the fields of a model that receives all the arguments', () => {
    expect(py('class P(BaseModel):\n    q: str\ndef handle(params: P, ctx): return params.q').inputs).toEqual(
      { q: STRING },
    );
  });

  it('counts an input that is read and then replaced as used', () => {
    expect(py('id = int(id)\nreturn id', { id: STRING, other: STRING }).unused).toEqual(['other']);
  });

  it.each([
    'yield',
    'x = 1.',
    'with (n or n) as f: pass',
    'with a() as (b, c): pass',
    'for x in *n, n: pass',
    'x = t"{n}"',
    'match n:\n        case int(): pass',
  ])('accepts the statement %s', (statement) =>
    expect(py(`def main(n):\n    ${statement}`).names).toEqual(['n']),
  );
});
