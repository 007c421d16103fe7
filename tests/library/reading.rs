//! Text as people paste and save it.

use fastrand::Rng;
use shapewright::formats::snippet::{self, Notation};
use shapewright::formats::{Import, read};
use shapewright::geometry::{Point, Rings, validate};

use crate::random;

const OUTLINE: [[f64; 2]; 4] = [[0., 0.], [4., 0.], [4., 4.5], [-1., 4.]];
const HOLE: [[f64; 2]; 3] = [[1., 1.], [1., 2.], [2., 1.]];

pub const OUTLINES: &[&str] = &[
    "[[0,0],[4,0],[4,4.5],[-1,4]]",
    "[0,0],[4,0],[4,4.5],[-1,4]",
    "[[[0,0,7],[4,0,7],[4,4.5,7],[-1,4,7],]]",
    "points = [(0, 0), (4, 0), (4, 4.5), (−1, 4)]  # 4 points (in mm",
    "std::array<Point2f, 4> p2{{{0,0},{4,0}, /* 3, 3 */ {4,4.5},{-1,4}}};",
    "std::vector<std::array<double, 2>> v = {{0,0},{4,0},{4,4.5},{-1,4}};",
    "[{x: 0, y: 0}, {y: 0, x: 4}, {\"x\": 4, \"y\": 4.5, \"id\": 9}, {X: -1, Y: 4}]",
    "{\"name\": \"Poly 1\", \"type\": \"polygon\", \"x\": 5, \"y\": 6, \"points\": [[0,0],[4,0],[4,4.5],[-1,4]]}",
    "Vector2(0, 0), Vector2(4, 0),\nVector2(4, 4.5), Vector2(-1, 4)",
    "const s = new THREE.Shape([new THREE.Vector2(0, 0), new THREE.Vector2(4, 0), new THREE.Vector2(4, 4.5), new THREE.Vector2(-1, 4)]);",
    "let p: Vec<Vec2> = vec![Vec2::new(0.0, 0.0), Vec2::new(4.0, 0.0), Vec2::new(4.0, 4.5), Vec2::new(-1.0, 4.0)];",
    "let p: [[f32; 2]; 4] = [[0., 0.], [4_f32, 0.], [4 as f32, 45e-1], [-1., 4.]];",
    "&[Point::new(0f32, 0f32), Point::new(4f32, 0f32), Point::new(4f32, 4.5f32), Point::new(-1f32, 4f32)]",
    "vec![(0.0, 0.0).into(), (4.0, 0.0).into(), (4.0, 4.5).into(), (-1.0, 4.0).into()]",
    "[Point { x: 0.0, y: 0.0 }, Point { x: 4.0, y: 0.0 }, Point { x: 4.0, y: 4.5 }, Point { x: -1.0, y: 4.0 }]",
    "Vector3(0, 0, 0), Vector3(4, 0, 0), Vector3(4, 4.5, 0), Vector3(-1, 4, 0)",
    "new Vector3[4] { new(0f, 1f, 0f), new(4f, 1f, 0f), new(4f, 1f, 4.5f), new(-1f, 1f, 4f) }",
    "[node name=\"Polygon2D\"]\npolygon = PackedVector2Array(0, 0, 4, 0, 4, 4.5, -1, 4)",
    "PackedVector3Array(0, 0, 1, 4, 0, 1, 4, 4.5, 1, -1, 4, 1)",
    "float v[8] = {0.f, 0.f,\n 4.f, 0.f, // 2nd\n (float)4, 4.5f,\n -1.f, 4.f};",
    "new Float32Array([0,0,0, 4,0,0, 4,4.5,0, -1,4,0])",
    "void f() {\n int n = 4;\n p[0] = Vec2(0, 0);\n p[1] = Vec2(4, 0);\n\n p[2] = Vec2(4, 4.5);\n p[3] = Vec2(-1, 4);\n}",
    "poly.push_back(new p2t::Point(0, 0));\npoly.push_back(new p2t::Point(4, 0));\npoly.push_back(new p2t::Point(4, 4.5));\npoly.push_back(new p2t::Point(-1, 4));",
    "poly << QPointF(0, 0) << QPointF(4, 0) << QPointF(4, 4.5) << QPointF(-1, 4);",
    "ctx.beginPath();\nctx.lineWidth = 2\nctx.moveTo(0, 0)\nctx.lineTo(4, 0)\nctx.lineTo(4, 4.5); ctx.lineTo(-1, 4); ctx.closePath(); ctx.fillRect(1, 1, 2, 2)",
    "new THREE.Shape().moveTo(0, 0).lineTo(4, 0)\n  .lineTo(4, 4.5).lineTo(-1, 4).lineTo(0, 0);",
    "b.begin(point(0.0, 0.0)); b.line_to(point(4.0, 0.0)); b.line_to(point(4.0, 4.5)); b.line_to(point(-1.0, 4.0)); b.end(true);",
    "cairo_move_to(cr, 0, 0); cairo_line_to(cr, 4, 0); cairo_line_to(cr, 4, 4.5); cairo_line_to(cr, -1, 4);",
    "array([[ 0.   0. ]\n [ 4.   0. ]\n [ 4.   4.5]\n [-1.   4. ]], dtype=float32)",
    "[(np.float64(0.0), np.float64(0.0)), (np.float64(4.0), 0), (4, 4.5), (-1, 4)]",
    "xs = [0, 4, 4, -1]\nys = [0, 0, 4.5, 4]",
    "12:00:01 [WARN] triangulation failed for 4 points\nPoint 0: (0, 0)\nPoint 1: (4, 0)\nPoint 2: (4, 4.5)\nPoint 3: (-1, 4)",
    "X=0.000 Y=0.000\nX=4.000 Y=0.000\nX=4.000 Y=4.500\nX=-1.000 Y=4.000",
    "points:\n  - {x: 0, y: 0}\n  - {x: 4, y: 0}\n  - {x: 4, y: 4.5}\n  - {x: -1, y: 4}",
    "<0, 0>, <4, 0>, <4, 4.5>, <-1, 4>",
    "0 0\n4 0\n4 4.5\n-1 4",
    "0 0\n\n4 0\n\n4 4.5\n\n-1 4",
    "Polygon 1 (4 points)\n0,0\n4, 0\n4,4.5\n-1,4\n,\n",
    "x (mm)\ty (mm)\n0\t0\n4\t0\n4\t4,5\n-1\t4",
    "X;Y\n0;0\n4;0\n4;4,5\n-1;4\n;",
    "0,0;0,0\n4,0;0,0\n4,0;4,5\n-1,0;4,0",
    "\"0\",\"0\"\n\"4\",\"0\"\n\"4\",\"4,5\"\n\"-1\",\"4\"",
    "id,name,lat,lon\n1,a b,0,0\n2,,0,4\n3,c,4.5,4\n4,d,4,-1",
    "0: 0, 0\n1: 4, 0\n2: 4, 4.5\n3: -1, 4",
    "1 0 0\n2 4 0\n3 4 4.5\n4 -1 4",
    "v 0 0 0\nv 4 0 0\nv 4 4.5 0\nv -1 4 0",
    "points=\"0,0 4,0 4,4.5 -1,4\"",
    "0,0 4,0 4,4.5 -1,4",
    "0, 0, 4, 0, 4, 4.5, -1, 4",
    "M0 0H4v4.5L-1 4z",
    "d=\"m0,0 4,0 0,4.5 -5-.5\"",
    ",x,y\n0,0,0\n1,4,0\n2,4,4.5\n3,-1,4",
    "   x    y\n0  0  0.0\n1  4  0.0\n2  4  4.5\n3 -1  4.0\n\n[4 rows x 2 columns]",
    "id;;x;y\n1;;0;0\n2;a;4;0\n3;;4;4,5\n4;;-1;4",
    "m_Offset: {x: 0, y: 0}\nm_Points:\n  m_Paths:\n  - {x: 0, y: 0}\n  - {x: 4, y: 0}\n  - {x: 4, y: 4.5}\n  - {x: -1, y: 4}",
    "array([[[0, 0]],\n\n [[4, 0]],\n\n [[4, 4.5]],\n\n [[-1, 4]]], dtype=float32)",
    "s.setPoint(0, Vector2f(0, 0));\ns.setPoint(2, Vector2f(4, 4.5));\ns.setPoint(1, Vector2f(4, 0));\ns.setPoint(3, Vector2f(-1, 4));",
    "[0]\t{x=0.0 y=0.0 }\tVec2\n[1]\t{x=4.0 y=0.0 }\tVec2\n[2]\t{x=4.0 y=4.5 }\tVec2\n[3]\t{x=-1.0 y=4.0 }\tVec2",
    "p[2]=Vector2(4,4.5)\np[0]=Vector2(0,0)\np[3]=Vector2(-1,4)\np[1]=Vector2(4,0)",
    "plt.fill([0,4,4,-1],[0,0,4.5,4])",
    "new Polygon(new float[]{0,4,4,-1}, new float[]{0,0,4.5,4}, 4);",
    "(0,00, 0,00)\n(4,00, 0,00)\n(4,00, 4,50)\n(-1,00, 4,00)",
    "{\"segmentation\":[[0,0,4,0,4,4.5,-1,4]],\"bbox\":[-1,0,5,4.5],\"area\":19}",
    "new Float32Array([0,0,1, 4,0,1, 4,4.5,1, -1,4,1])",
    "g.lineStyle(2, 0xffffff, 1);g.beginFill(0xFF3300);g.drawPolygon([0,0, 4,0, 4,4.5, -1,4]);",
    "g.poly([0,0, 4,0, 4,4.5, -1,4]).fill({color: 0xff0000, alpha: 0.5})",
    "love.graphics.polygon(\"fill\", 0,0, 4,0, 4,4.5, -1,4)",
    "<POLYGON ((0 0, 4 0, 4 4.5, -1 4, 0 0))>",
    "LINESTRING (0 0, 4 0, 4 4.5, -1 4, 0 0)",
];

pub const FRAMES: &[&str] = &[
    "[[[0,0],[4,0],[4,4.5],[-1,4]],[[1,1],[1,2],[2,1]]]",
    "earcut([0,0, 4,0, 4,4.5, -1,4, 1,1, 1,2, 2,1], [4], 2)",
    "const triangles = Earcut.triangulate([0,0,9, 4,0,9, 4,4.5,9, -1,4,9, 1,1,9, 1,2,9, 2,1,9], [4], 3);",
    "import earcut from 'earcut';\nconst v = [0,0, 4,0, 4,4.5, -1,4, 1,1, 1,2, 2,1];\nconst h = [4];\nconsole.log(earcut(v, h));",
    "earcutr::earcut(&vec![0.,0., 4.,0., 4.,4.5, -1.,4., 1.,1., 1.,2., 2.,1.], &vec![4], 2).unwrap()",
    "{vertices: [0,0, 4,0, 4,4.5, -1,4, 1,1, 1,2, 2,1], holes: [4], dimensions: 2}",
    "Polygon([(0, 0), (4, 0), (4, 4.5), (-1, 4)], holes=[[(1, 1), (1, 2), (2, 1)]])",
    "Polygon([(0, 0), (4, 0), (4, 4.5), (-1, 4)], [[(1, 1), (1, 2), (2, 1)]])",
    "a.add(0, 0); a.add(4, 0); a.add(4, 4.5); a.add(-1, 4);\nb.add(1, 1); b.add(1, 2); b.add(2, 1);",
    "s.moveTo(0,0); s.lineTo(4,0); s.lineTo(4,4.5); s.lineTo(-1,4); h.moveTo(1,1); h.lineTo(1,2); h.lineTo(2,1);",
    "0 0\n4 0\n4 4.5\n-1 4\nHOLE\n1 1\n1 2\n2 1",
    "0 0\n4 0\n4 4.5\n-1 4\n\n\n1 1\n1 2\n2 1",
    "(0, 0)\n(4, 0)\n(4, 4.5)\n(-1, 4)\n\n(1, 1)\n(1, 2)\n(2, 1)",
    "(0, 0)\n(4, 0)\n(4, 4.5)\n(-1, 4)\nhole\n(1, 1)\n(1, 2)\n(2, 1)",
    "shape,ring,x,y\nA,0,0,0\nA,0,4,0\nA,0,4,4.5\nA,0,-1,4\nA,1,1,1\nA,1,1,2\nA,1,2,1",
    "a[0]=V(0,0); a[1]=V(4,0); a[2]=V(4,4.5); a[3]=V(-1,4); b[0]=V(1,1); b[1]=V(1,2); b[2]=V(2,1);",
    "POLYGON ((0 0, 4 0, 4 4.5, -1 4, 0 0), (1 1, 1 2, 2 1, 1 1))",
    "SRID=4326;MultiPolygon Z(((0 0 1,4 0 2,4 4.5 3,-1 4 4,0 0 1),(1 1 0,1 2 0,2 1 0,1 1 0)))",
    "SELECT ST_GeomFromText('GEOMETRYCOLLECTION(POINT(1 1),POLYGON((0 0,4 0,4 4.5,-1 4,0 0),(1 1,1 2,2 1,1 1)))', 4326);",
    "{\"coordinates\": [[[0,0,1],[4,0,1],[4,4.5,1],[-1,4,1],[0,0,1]],[[1,1],[1,2],[2,1],[1,1]]], \"type\": \"Polygon\"}",
    "MULTIPOLYGON (EMPTY, ((0 0, 4 0, 4 4.5, -1 4, 0 0), (1 1, 1 2, 2 1, 1 1)))",
    "TIN (((0 0, 4 0, 4 4.5, -1 4, 0 0), (1 1, 1 2, 2 1, 1 1)))",
    "ring = [[0,0],[4,0],[4,4.5],[-1,4]]\nring = [[1,1],[1,2],[2,1]]",
    "M 0 0 L 4 0 L 4 4.5 L -1 4 Z M 1 1 V 2 L 2 1 Z",
];

fn rings_of(text: &str) -> Vec<Rings> {
    let import = read(text, "a").unwrap_or_else(|error| panic!("{error}\n{text}"));
    import
        .shapes
        .iter()
        .map(|shape| shape.rings().into_owned())
        .collect()
}

fn as_people_save_it(text: &str) -> [String; 6] {
    let crlf = text.replace('\n', "\r\n");
    [
        text.to_owned(),
        format!("\u{feff}{crlf}\r\n"),
        format!("\n \n{text}\n\n"),
        format!("My shape, take 2\n{text}"),
        text.to_uppercase(),
        format!("```text\n{text}\n```\n"),
    ]
}

#[test]
fn every_notation_gives_the_same_rings_however_it_is_saved() {
    let mut wrong = Vec::new();
    for (texts, wanted) in [
        (OUTLINES, vec![OUTLINE.to_vec()]),
        (FRAMES, vec![OUTLINE.to_vec(), HOLE.to_vec()]),
    ] {
        for text in texts {
            // Path data and names in code mean something else in other letter case.
            let forms =
                if text.starts_with(['M', 'd']) || text.contains("::") || text.contains("Array") {
                    4
                } else {
                    5
                };
            for text in &as_people_save_it(text)[..forms] {
                let rings = read(text, "a").map(|import| {
                    import
                        .shapes
                        .iter()
                        .map(|s| s.rings().into_owned())
                        .collect::<Vec<_>>()
                });
                wrong.extend(
                    (rings != Ok(vec![Rings::new(wanted.clone())]))
                        .then(|| format!("{text:?}\n  {rings:?}")),
                );
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_column_that_names_shapes_parts_them() {
    let shapes = rings_of("shape,x,y\nA,0,0\nA,10,0\nA,10,10\nB,20,0\nB,30,0\nB,30,10");
    assert_eq!(
        shapes
            .iter()
            .map(|rings| rings.points().len())
            .collect::<Vec<_>>(),
        [3, 3]
    );
}

#[test]
fn the_text_says_where_a_hole_or_another_shape_starts() {
    let sizes = |text: &str| {
        rings_of(text)
            .iter()
            .map(|rings| rings.iter().map(<[Point]>::len).collect())
            .collect::<Vec<Vec<_>>>()
    };
    assert_eq!(
        sizes("polyshape([0 9 9 0 NaN 1 1 2], [0 0 9 9 NaN 1 2 1])"),
        [[4, 3]]
    );
    assert_eq!(
        sizes("fill([0 9 9 0 NaN 1 1 2], [0 0 9 9 NaN 1 2 1])"),
        [[8]]
    );
    let corner = "vertex(0, 0); vertex(9, 0); vertex(0, 9);";
    let contour =
        "beginContour();\nvertex(1, 1); vertex(1, 2); vertex(2, 2); vertex(2, 1);\nendContour();";
    let sketch = format!(
        "beginShape();\n{corner}\n{contour}\nendShape(CLOSE);\nbeginShape();\n{corner}\nendShape();"
    );
    assert_eq!(sizes(&sketch), [vec![3, 4], vec![3]]);
    let node = "[node name=\"a\"]\npolygon = PackedVector2Array(0, 0, 9, 0, 0, 9)\n";
    assert_eq!(sizes(&node.repeat(2)), [[3], [3]]);
    assert_eq!(
        sizes("[{points: [[0,0],[9,0],[0,9]]}, {points: [[20,0],[29,0],[20,9]]}]"),
        [[3], [3]]
    );
}

#[test]
fn what_cannot_be_known_is_an_error_with_its_place() {
    let mut wrong = Vec::new();
    for (text, wanted) in [
        (
            "[[0,0],\n [WIDTH,0],[4,4]]",
            "line 2, column 3: the value of `WIDTH` is not known",
        ),
        ("[[0,0],[w,h],[4,4]]", "column 8: the value of `[w,h]`"),
        (
            "[Vector2.ZERO, Vector2(4,0), Vector2(4,4)]",
            "column 2: the value of `Vector2.ZERO`",
        ),
        (
            "[[0,0],[4*2,0],[4,4]]",
            "column 9: `4*2` would have to be worked out",
        ),
        ("[[0,0],[4-1,0],[4,4]]", "column 9: `4-1`"),
        ("[0, 0, w -1, 0, 4, 4]", "column 8: `w -1`"),
        ("[0, 0, -w, 0, 4, 4]", "column 8"),
        ("[0, 0, sqrt(2), 0, 4, 4]", "column 8"),
        ("[0, 0, 0x10, 0, 4, 4]", "column 8"),
        ("[Vec2(0,0), Vec2(4,0) * 2, Vec2(4,4)]", "column 13"),
        (
            "p.add(0,0);\np.add(w,h);\np.add(4,4);\np.add(0,4)",
            "line 2, column 1",
        ),
        (
            "p.add(0,0);\np.add(w,0);\np.add(4,4);\np.add(0,4)",
            "line 2, column 7",
        ),
        ("(0,0)\n(w,h)\n(4,4)\n(0,4)", "line 2, column 1"),
        ("[{x: 0, y: 0}, {x: w, y: 0}, {x: 4, y: 4}]", "column 20"),
        (
            "s.moveTo(0,0).lineTo(w,h).lineTo(4,4).lineTo(0,4)",
            "not known",
        ),
        (
            "s.moveTo(0,0); s.lineTo(4,4); s.bezierCurveTo(1,2,3,4,5,6)",
            "not a straight line",
        ),
        (
            "c.moveTo(0,0); c.lineTo(4,4); c.lineTo(0,4); c.rect(1,2,1,1)",
            "`c.rect` is not a straight line",
        ),
        (
            "float v[] = {\n 0,0, 0,0,\n 4,0, 1,0,\n 4,4, 1,1,\n 0,4, 0,1 };",
            "each row has 4 numbers",
        ),
        (
            "x,y\n5,0,0\n1,4,0\n3,4,4",
            "line 2, column 1: this row has more cells",
        ),
        (
            "[0,0, 4,0, 4,4, 0]",
            "column 1: this list has 7 numbers, an odd count",
        ),
        ("[[0,0],[4],[4,4]]", "column 8: this point has 1 number"),
        ("[[0,0],[4,0],[4,4,1,1],[0,4]]", "column 14"),
        ("[[0,0],[4,0], ... [4,4]]", "column 15"),
        ("[[0,0],[4,0],[4,4],[0,", "never closed"),
        (
            "earcut([0,0,4,0,4,4], holeStarts)",
            "`holeStarts` is not known",
        ),
        ("earcut([0,0,4,0,4,4], [9])", "a hole starts at 9"),
        (
            "0 0\n4 O\n4 4\n0 4",
            "line 2, column 3: `O` is not a number",
        ),
        ("w, 0\n4, 0\n4, 4\n0, 4", "line 1, column 1: `w`"),
        (
            "x,y\n#DIV/0!,0\n4,0\n4,4\n0,4",
            "line 2, column 1: `#DIV/0!` is not a number",
        ),
        ("#N/A,0\n4,0\n4,4\n0,4", "line 1, column 1: `#N/A`"),
        ("0 0\n4\n4 4\n0 4", "line 2, column 1"),
        ("0,5 1,5\n2,5 1,5\n2,5 3,5", "decimal commas"),
        ("1 2 3 4\n5 6 7 8\n1 3 5 7", "Name the x and y columns"),
        ("POLYGON ((0 0, 4 x, 4 4, 0 0))", "column 16"),
        (
            "Title\n{\"type\": \"Polygon\", \"coordinates\": [[[0,0],[4,0]",
            "line 2, column",
        ),
        ("M 0 0 L 4 0 X 4 4", "column 13"),
        ("<svg><path></svg>", "not well-formed"),
        (
            "p = [\n 0, 0,\n 4, 2\n -2, 2,\n 0, 5]",
            "line 3, column 6: a comma is missing here",
        ),
        (
            "CURVEPOLYGON (CIRCULARSTRING (0 0, 4 0, 0 0))",
            "column 1: curved geometries",
        ),
        (
            "MULTISURFACE (((0 0, 4 0, 0 4, 0 0)), CURVEPOLYGON (CIRCULARSTRING (9 0, 8 0, 9 0)))",
            "curved geometries",
        ),
        (
            r#"{"type": "Topology", "arcs": [[[0, 0], [4, 0], [-4, 4], [0, -4]]]}"#,
            "TopoJSON",
        ),
        (
            "id,x,y\na,0,0\nb,4,0\nc,4,4\nTotal,8,4",
            "line 5, column 1: this row sums up",
        ),
        (
            "id,x,y\na,0,0\nb,4,0\nc,4,4\nmean,2.7,1.3",
            "line 5, column 1: this row sums up",
        ),
        (
            "id;x;y\na;0;0\nb;4;0\nc;4;4\nd;0;5\nGesamt;8;9",
            "line 6, column 1: this row is the sum",
        ),
        (
            "v = [[0,0],[4,0],[4,4]]\nedges = [[0,1],[1,2],[2,0]]",
            "line 2, column 9: these are numbers of points",
        ),
        (
            "vertex(0,0, 0,0); vertex(4,0, 1,0); vertex(4,4, 1,1);",
            "each of these has 4 numbers",
        ),
        (
            "addVertex(0,0, 1,1,1,1); addVertex(4,0, 1,1,1,1); addVertex(4,4, 1,1,1,1);",
            "each of these has 6 numbers",
        ),
        (
            "const p = new Path2D('M0,0 L4,0 L4,4 z');",
            "column 23: this is SVG path data",
        ),
        (
            "polyshape([0 4 4 NaN 7 9 9], [0 0 4 NaN 0 0 4])",
            "one region at a time",
        ),
        (
            "<?xml version=\"1.0\"?><map><polygon points=\"0,0 4,0 4,4\"/></map>",
            "XML of another kind",
        ),
        ("hello world", "no coordinates"),
        (&"[".repeat(100_000), "nest more than 64"),
        (
            &("<g>".repeat(100_000) + &"</g>".repeat(100_000)),
            "nest more than 128",
        ),
    ] {
        let error = read(text, "a")
            .map(|import| import.summary())
            .map_err(|error| error.to_string());
        wrong.extend(
            (!error.as_ref().is_err_and(|error| error.contains(wanted)))
                .then(|| format!("{text:.80}\n  {error:?}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn faults_are_kept_and_the_reading_is_told() {
    assert_eq!(
        read(FRAMES[1], "a").unwrap().summary(),
        "2 rings, 7 points, from an earcut call"
    );
    let points = rings_of("[(0, 0), (0, 0), (nan, -inf), (4, 4), (0, 0), (0, 0)]").remove(0);
    assert_eq!(
        format!(
            "{:?}",
            points
                .points()
                .iter()
                .map(|p| p.x + p.y)
                .collect::<Vec<_>>()
        ),
        "[0.0, 0.0, NaN, 8.0, 0.0]"
    );
    assert_eq!(
        rings_of("POLYGON ((0 0, 1 0, 0 1, 0 0), EMPTY)")[0].ring_starts(),
        [0, 3]
    );
    for empty in ["polygon empty", "POLYGON (EMPTY, EMPTY)"] {
        assert_eq!(rings_of(empty), [Rings::default()]);
    }
    let stray = read("camera.move(9, 9);\nconst p = [[0,0],[4,0],[4,4]];", "a").unwrap();
    assert!(
        stray.summary().starts_with("1 ring, 3 points")
            && stray.notes[0].contains("line 1, column 1")
    );
}

#[test]
fn features_keep_their_names_and_parts_become_shapes() {
    let triangle = "[[[0,0],[4,0],[0,4],[0,0]]]";
    let text = format!(
        r#"{{"type": "FeatureCollection", "features": [
        {{"type": "Feature", "properties": {{"NAME": "Isles"}}, "geometry": {{"type": "MultiPolygon", "coordinates": [{triangle}, {triangle}]}}}},
        {{"type": "Feature", "properties": null, "geometry": {{"type": "Point", "coordinates": [1, 2]}}}},
        {{"type": "Feature", "geometry": null}},
        {{"type": "Feature", "geometry": {{"type": "Polygon", "coordinates": {triangle}}}}}]}}"#
    );
    let Import { shapes, notes, .. } = read(&text, "map").unwrap();
    assert_eq!(
        shapes
            .iter()
            .map(|shape| shape.details.name.as_str())
            .collect::<Vec<_>>(),
        ["Isles 1", "Isles 2", "map 4"]
    );
    assert_eq!(notes, ["Left out 1 point or open line."]);
    assert_eq!(rings_of(&format!("[{triangle}, {triangle}]")).len(), 2);
}

#[test]
fn triangles_are_read_with_their_positions() {
    for (text, has_rings) in [
        (
            "positions = [0,0, 4,0, 4,4, 0,4]\nindices = [0,1,2, 0,2,3]",
            false,
        ),
        ("[0,0,0, 4,0,0, 4,4,0, 0,4,0]\n[0,1,2, 0,2,3]", false),
        (
            "{\"vertices\": [[0,0],[4,0],[4,4],[0,4]], \"uvs\": [0,0,1,0,1,1,0,1], \"faces\": [[0,1,2],[0,2,3]]}",
            false,
        ),
        (
            "g.setIndex([0,1,2, 0,2,3]);\ng.setAttribute('position', new THREE.Float32BufferAttribute([0,0,1, 4,0,1, 4,4,1, 0,4,1], 3));",
            false,
        ),
        ("earcut([0,0, 4,0, 4,4, 0,4])\n[0,1,2, 0,2,3]", true),
        (
            r#"{"metadata":{"type":"BufferGeometry"},"data":{"attributes":{"position":{"itemSize":3,"array":[0,0,0,4,0,0,4,4,0,0,4,0]}},"index":{"array":[0,1,2,0,2,3]}}}"#,
            false,
        ),
        (
            r#"{"format":"shapewright-mesh","version":1,"meshes":[{"positions":[0,0,0,4,0,0,4,4,0,0,4,0],"indices":[0,1,2,0,2,3],"ringStarts":[0]}]}"#,
            true,
        ),
    ] {
        let import = read(text, "a").unwrap_or_else(|error| panic!("{error}\n{text}"));
        let mesh = import.meshes.first().expect(text);
        assert_eq!(
            (mesh.positions[2], &mesh.triangles[..]),
            (Point::new(4., 4.), &[[0, 1, 2], [0, 2, 3]][..]),
            "{text}"
        );
        assert_eq!(
            (mesh.rings.is_some(), import.shapes.len()),
            (has_rings, usize::from(has_rings)),
            "{text}"
        );
    }
    let error = read("positions = [0,0, 4,0, 4,4]\nindices = [0,1,7]", "a").unwrap_err();
    assert!(
        error.to_string().contains("triangle 0 names vertex 7"),
        "{error}"
    );
}

#[test]
fn path_data_keeps_its_numbers_and_its_arcs_close_exactly() {
    assert_eq!(
        rings_of("M0.1 1e-12L5000000.123456789 0 2 2 2 0Z")[0].points()[..2],
        [[0.1, 1e-12], [5000000.123456789, 0.]].map(Point::from)
    );
    let disc = rings_of("M0.003 0A.003 .003 0 0 1 -.003 0a.003 .003 0 0 1 .006 0z").remove(0);
    assert!(
        validate(&disc).is_ok() && (disc.signed_area() / 9e-6 - std::f64::consts::PI).abs() < 0.01
    );
}

#[test]
fn every_copy_pastes_back_to_the_same_numbers() {
    let mut rng = Rng::with_seed(random::seed());
    let notations = <Notation as clap::ValueEnum>::value_variants();
    for round in 0..random::rounds(300) {
        let shape = |rng: &mut Rng| {
            let rings = std::iter::repeat_with(|| random::any_rings(rng))
                .find(|rings| rings.iter().all(|ring| ring.len() > 2))
                .unwrap();
            let mut rings = random::disguises(rng, &rings)[round % 6].clone();
            if round % 7 == 0 {
                rings.points_mut()[1] =
                    [[f64::NAN, f64::NEG_INFINITY], [-0.0, 1e-300]][round % 2].into();
            }
            rings
        };
        let shapes: Vec<Rings> = (0..rng.usize(1..4)).map(|_| shape(&mut rng)).collect();
        for &notation in notations {
            match snippet::write(&shapes.iter().collect::<Vec<_>>(), notation) {
                Ok(text) => {
                    let mut pasted = rings_of(&text);
                    // A valid shape's rings may have been turned round, for SVG's fill rule.
                    for (pasted, shape) in pasted.iter_mut().zip(&shapes) {
                        for ring in (0..shape.ring_count())
                            .filter(|_| notation == Notation::Path && validate(shape).is_ok())
                        {
                            if pasted.ring(ring) != shape.ring(ring) {
                                let span = shape.span(ring);
                                pasted.points_mut()[span.start as usize + 1..span.end as usize]
                                    .reverse();
                            }
                        }
                    }
                    assert_eq!(format!("{pasted:?}"), format!("{shapes:?}"), "{text}");
                }
                Err(_) => assert!(notation == Notation::Path && round % 14 == 0),
            }
        }
    }
}

#[test]
fn mangled_text_is_read_or_refused_and_never_panics() {
    const SCRAPS: [&str; 24] = [
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        "<",
        ">",
        ",",
        ";",
        ":",
        "=",
        "\n",
        "\r",
        " ",
        "-",
        "x",
        "é",
        "\"",
        "1e999",
        "/*",
        "#",
        "A1 1 0 1 1 ",
        "0",
    ];
    let samples = [OUTLINES, FRAMES, crate::svg::SAMPLES].concat();
    let mut rng = Rng::with_seed(random::seed());
    let mut read_count = 0;
    for _ in 0..random::rounds(30_000) {
        let mut text = samples[rng.usize(..samples.len())].to_owned();
        for _ in 0..rng.usize(1..5) {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + [0, 1, 9][rng.usize(..3)]);
            let other = samples[rng.usize(..samples.len())];
            text.replace_range(
                start..end,
                [SCRAPS[rng.usize(..SCRAPS.len())], "", other][rng.usize(..9) / 4],
            );
        }
        match std::panic::catch_unwind(|| read(&text, "a")).unwrap_or_else(|_| panic!("{text:?}")) {
            Ok(_) => read_count += 1,
            Err(error) => assert!(
                error
                    .place
                    .is_none_or(|(line, _)| line <= text.split(['\n', '\r']).count()),
                "{error} {text:?}"
            ),
        }
    }
    assert!(read_count > 3000);
}

#[test]
fn a_first_row_with_an_empty_cell_is_no_title() {
    for text in [",0\n4,0\n4,4\n0,4\n", "0;\n4;0\n4;4\n0;4\n"] {
        let error = shapewright::formats::read(text, "a").unwrap_err();
        assert_eq!(error.place.map(|(line, _)| line), Some(1), "{error}");
    }
}
