// The part of gifenc that gif.js uses. The package has no types of its own.
declare module "gifenc" {
  type Palette = number[][];
  interface FrameOptions {
    palette?: Palette | undefined;
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  const gifenc: {
    quantize(rgba: Uint8Array, colors: number): Palette;
    nearestColorIndex(palette: Palette, color: number[]): number;
    GIFEncoder(): {
      writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
      finish(): void;
      bytes(): Uint8Array;
    };
  };
  export default gifenc;
}
