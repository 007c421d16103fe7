import { BufferGeometry, Color, Float32BufferAttribute, SRGBColorSpace } from "three";

/**
 * One entry of mesh JSON's `meshes`, as a three.js geometry.
 * @param {{positions: number[], uvs: number[], indices: number[], normals?: number[], colors?: number[]}} mesh
 * @returns {BufferGeometry}
 */
export function geometryOf({ positions, uvs, indices, normals, colors }) {
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("uv", new Float32BufferAttribute(uvs, 2));
  if (normals) geometry.setAttribute("normal", new Float32BufferAttribute(normals, 3));
  const linear = colors?.map((value, at) => (at % 4 === 3 ? value : new Color().setRGB(value, 0, 0, SRGBColorSpace).r));
  return linear ? geometry.setAttribute("color", new Float32BufferAttribute(linear, 4)) : geometry;
}
