import { appendFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  type AttributeProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from 'onnx-buf';

/** The name of a tensor in a graph. The empty name leaves an optional input out. */
export type Value = string;

/** A number is an integer attribute; a fraction is written `{ float: 0.5 }`. */
export type Attributes = Record<string, number | number[] | string | { float: number }>;

type Numbers = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;

const TYPES = {
  float32: DataType.FLOAT,
  int8: DataType.INT8,
  uint8: DataType.UINT8,
  int32: DataType.INT32,
  int64: DataType.INT64,
};

/** Shape inference cannot read external data, so small constants stay inside the graph. */
const INLINE_BYTES = 1024;
const ALIGNMENT = 64;

/**
 * Assembles an ONNX model (opset 21) at `path`. Large constants go straight to `path.data`, which the runtime maps
 * into memory. Operators of ONNX Runtime's own are named with their domain: `com.microsoft.MultiHeadAttention`.
 */
export class Graph {
  readonly #path: string;
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = [];
  readonly #inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #outputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  #dataBytes = 0;

  constructor(path: string) {
    this.#path = path;
    writeFileSync(`${path}.data`, '');
  }

  /** A string in `shape` names a size that may differ from run to run. */
  input(name: string, type: keyof typeof TYPES, shape: (number | string)[]): Value {
    const dim = shape.map((size) => ({
      value:
        typeof size === 'string'
          ? { case: 'dimParam' as const, value: size }
          : { case: 'dimValue' as const, value: BigInt(size) },
    }));
    this.#inputs.push({
      name,
      type: { value: { case: 'tensorType', value: { elemType: TYPES[type], shape: { dim } } } },
    });
    return name;
  }

  output(name: string, value: Value, type: keyof typeof TYPES = 'float32'): void {
    this.#nodes.push({ opType: 'Identity', input: [value], output: [name] });
    this.#outputs.push({ name, type: { value: { case: 'tensorType', value: { elemType: TYPES[type] } } } });
  }

  constant(data: Numbers, shape: number[] = [data.length]): Value {
    const name = `constant${this.#constants.length}`;
    const bytes = new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
    const content = bytes.length <= INLINE_BYTES ? { rawData: bytes } : this.#store(bytes);
    this.#constants.push({ name, dataType: typeOf(data), dims: shape.map(BigInt), ...content });
    return name;
  }

  /** A list of sizes, axes or indices. */
  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  /** Adds an operator and returns its first output. */
  apply(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.applyMany(operator, inputs, 1, attributes)[0]!;
  }

  applyMany(operator: string, inputs: Value[], outputCount: number, attributes: Attributes = {}): Value[] {
    const dot = operator.lastIndexOf('.');
    const opType = operator.slice(dot + 1);
    const name = `${opType}${this.#nodes.length}`;
    const output = Array.from({ length: outputCount }, (_, index) => `${name}.${index}`);
    const domain = operator.slice(0, Math.max(dot, 0));
    this.#nodes.push({
      name,
      domain,
      opType,
      input: inputs,
      output,
      attribute: Object.entries(attributes).map(attribute),
    });
    return output;
  }

  save(): void {
    const model = create(ModelProtoSchema, {
      irVersion: 10n,
      opsetImport: [
        { domain: '', version: 21n },
        { domain: 'com.microsoft', version: 1n },
      ],
      graph: {
        name: basename(this.#path),
        node: this.#nodes,
        initializer: this.#constants,
        input: this.#inputs,
        output: this.#outputs,
      },
    });
    writeFileSync(this.#path, toBinary(ModelProtoSchema, model));
  }

  #store(bytes: Uint8Array): { dataLocation: DataLocation; externalData: { key: string; value: string }[] } {
    const place = { location: `${basename(this.#path)}.data`, offset: this.#dataBytes, length: bytes.length };
    const padding = new Uint8Array(-bytes.length & (ALIGNMENT - 1));
    for (const part of [bytes, padding]) appendFileSync(`${this.#path}.data`, part);
    this.#dataBytes += bytes.length + padding.length;
    return {
      dataLocation: DataLocation.EXTERNAL,
      externalData: Object.entries(place).map(([key, value]) => ({ key, value: String(value) })),
    };
  }
}

function typeOf(data: Numbers): DataType {
  if (data instanceof Float32Array) return TYPES.float32;
  if (data instanceof Int8Array) return TYPES.int8;
  if (data instanceof Uint8Array) return TYPES.uint8;
  return data instanceof Int32Array ? TYPES.int32 : TYPES.int64;
}

function attribute([name, value]: [string, Attributes[string]]): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  return { name, type: AttributeType.FLOAT, f: value.float };
}
