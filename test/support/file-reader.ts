// As much of a browser's FileReader as the unit tests need, since Node has none.
globalThis.FileReader = class {
  async readAsText(blob) {
    const bytes = Buffer.from(await blob.arrayBuffer());
    const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
    this.result = new TextDecoder(encoding).decode(bytes);
    this.onloadend();
  }
};
