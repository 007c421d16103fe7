// Every example in every format, read by the programs that users will read it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Ajv } from "ajv";
import validator from "gltf-validator";
import { BufferGeometryLoader, Mesh, Texture, Triangle } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

import { geometryOf } from "./load-three.js";

const inProject = (path) => join(import.meta.dirname, "../..", path);
const binary = process.env.SHAPEWRIGHT ?? inProject("target/debug/shapewright");
const fitsSchema = new Ajv().compile(JSON.parse(readFileSync(inProject("docs/mesh.schema.json"), "utf8")));
const examples = readdirSync(inProject("assets/examples")).filter((name) => name.endsWith(".shapes"));
assert.ok(examples.length >= 7);

// Node cannot decode images. The validator checks them.
const gltfLoader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new Texture() }));

function geometriesIn(root) {
  const geometries = [];
  root.traverse((node) => node instanceof Mesh && geometries.push(node.geometry));
  return geometries;
}

/** The triangles, their area, the area that faces +Z, and the integrals of u and v over them. */
function measure(geometries, flipsV = false) {
  const totals = { triangles: 0, area: 0, front: 0, u: 0, v: 0 };
  for (const { index, attributes } of geometries) {
    for (let at = 0; at < (index ?? attributes.position).count; at += 3) {
      const [a, b, c] = [at, at + 1, at + 2].map((corner) => index?.getX(corner) ?? corner);
      const triangle = new Triangle().setFromAttributeAndIndices(attributes.position, a, b, c);
      const area = triangle.getArea();
      const mean = (axis) => [a, b, c].reduce((sum, vertex) => sum + attributes.uv.getComponent(vertex, axis) / 3, 0);
      totals.triangles += 1;
      totals.area += area;
      totals.front += triangle.getNormal(triangle.a.clone()).z > 0.5 ? area : 0;
      totals.u += area * mean(0);
      totals.v += area * (flipsV ? 1 - mean(1) : mean(1));
    }
  }
  return totals;
}

function assertWithin(share, found, wanted) {
  assert.equal(found.triangles, wanted.triangles);
  for (const key of ["area", "front", "u", "v"]) {
    assert.ok(Math.abs(found[key] - wanted[key]) < share * wanted.area, `${key}: ${found[key]}, not ${wanted[key]}`);
  }
}

/** The geometries in a pose, without the morph targets. */
function inPose(geometries, pose) {
  return geometries.map((geometry) => {
    const { position } = geometry.attributes;
    const target = geometry.morphAttributes.position?.[pose]?.clone() ?? position;
    if (target !== position && geometry.morphTargetsRelative) {
      target.array.forEach((shift, at) => (target.array[at] = shift + position.array[at]));
    }
    return geometry.clone().setAttribute("position", target);
  });
}

for (const example of [...examples.map((name) => `assets/examples/${name}`), "tests/engines/posed.shapes"]) {
  for (const options of [[], ["--merge"], ["--extrude", "8"], ["--extrude", "8", "--merge"]]) {
    test(`${example} ${options.join(" ")}`, async () => {
      // Shapes that overlap stand out from each other by a hair, in every format but mesh JSON.
      const assertAlike = assertWithin.bind(null, options.includes("--extrude") ? 3e-3 : 1e-4);
      const command = ["export", inProject(example), ...options, "--format"];
      const exported = (format) => execFileSync(binary, [...command, format], { stdio: "pipe", maxBuffer: 1 << 28 });

      const json = JSON.parse(exported("json").toString());
      const wanted = measure(json.meshes.map(geometryOf));
      assert.equal(fitsSchema(json), true, JSON.stringify(fitsSchema.errors));
      assert.ok(wanted.front > 0);

      const three = [new BufferGeometryLoader().parse(JSON.parse(exported("three").toString()))];
      assertAlike(measure(three), wanted);
      const apart = execFileSync(binary, [...command.filter((word) => word !== "--merge"), "json"]).toString();
      const bare = JSON.parse(apart).meshes.map((mesh) => ({ ...mesh, indices: mesh.indices.slice(0, mesh.fringeStart) }));
      assertAlike(measure(geometriesIn(new OBJLoader().parse(exported("obj").toString()))), measure(bare.map(geometryOf)));

      if (new Set(json.meshes[0].ranges?.map((range) => range.texture)).size > 1) {
        return assert.throws(() => exported("glb"), /differ in texture/);
      }
      const glb = new Uint8Array(exported("glb"));
      const { issues } = await validator.validateBytes(glb);
      assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));
      const gltf = geometriesIn((await gltfLoader.parseAsync(glb.buffer, "")).scene);
      assertAlike(measure(gltf, true), wanted);

      for (const pose of example.endsWith("posed.shapes") ? [0, 1] : []) {
        const posed = measure(json.meshes.map((mesh) => geometryOf({ ...mesh, ...mesh.poses?.[pose] })));
        assert.ok(Math.abs(posed.front - wanted.front) > 100);
        assertAlike(measure(inPose(three, pose)), posed);
        assertAlike(measure(inPose(gltf, pose), true), posed);
      }
    });
  }
}
