/** Raise it when the converted form changes, so that an older conversion is made again. */
export const MINILM_FORMAT = 1;

export const ENCODER_FILE = 'encoder.onnx';
export const PIECES_FILE = 'pieces.txt';
export const PIECE_TABLE_FILE = 'pieces.bin';

export const WIDTH = 384;
export const LAYERS = 12;

/** The linear layers of each block: the publisher's names, and the sizes that their adapters must have. */
export const PRODUCTS = {
  attend: {
    parts: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
    inputs: WIDTH,
    outputs: 3 * WIDTH,
  },
  merge: { parts: ['attention.output.dense'], inputs: WIDTH, outputs: WIDTH },
  widen: { parts: ['intermediate.dense'], inputs: WIDTH, outputs: 4 * WIDTH },
  narrow: { parts: ['output.dense'], inputs: 4 * WIDTH, outputs: WIDTH },
};
