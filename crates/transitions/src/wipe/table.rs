//! Every wipe by its SMIL names, as a pattern and the way that it is turned.

use kinedeck_picture::glam::Mat2;

use super::region::{ANTITRANSPOSED, AS_IS, FLIPPED, HALF, MIRRORED, QUARTER, Region, THREE_QUARTERS, TRANSPOSED};
use super::{Moment, cells, edges, figures, sweeps};

pub struct Pattern {
    pub kind: &'static str,
    pub(super) draw: fn(Moment) -> Region,
    pub subtypes: &'static [(&'static str, Mat2)],
}

const fn pattern(kind: &'static str, draw: fn(Moment) -> Region, subtypes: &'static [(&'static str, Mat2)]) -> Pattern {
    Pattern { kind, draw, subtypes }
}

/// The rows of a kind are together, and its first subtype is its default.
pub const PATTERNS: &[Pattern] = &[
    pattern("barWipe", edges::bar, &[("leftToRight", AS_IS), ("topToBottom", TRANSPOSED)]),
    pattern(
        "boxWipe",
        edges::corner_box,
        &[("topLeft", AS_IS), ("topRight", QUARTER), ("bottomRight", HALF), ("bottomLeft", THREE_QUARTERS)],
    ),
    pattern(
        "boxWipe",
        edges::top_box,
        &[("topCenter", AS_IS), ("rightCenter", QUARTER), ("bottomCenter", HALF), ("leftCenter", THREE_QUARTERS)],
    ),
    pattern("fourBoxWipe", |at| edges::corner_box(at).quadrupled(), &[("cornersIn", AS_IS)]),
    pattern("fourBoxWipe", |at| edges::center_box(at).quadrupled(), &[("cornersOut", AS_IS)]),
    pattern("barnDoorWipe", edges::barn_door, &[("vertical", AS_IS), ("horizontal", TRANSPOSED)]),
    pattern("barnDoorWipe", edges::diagonal_door, &[("diagonalTopLeft", AS_IS), ("diagonalBottomLeft", MIRRORED)]),
    pattern("diagonalWipe", edges::diagonal, &[("topLeft", AS_IS), ("topRight", MIRRORED)]),
    pattern(
        "bowTieWipe",
        |at| edges::diagonal(at).turned(MIRRORED).quadrupled(),
        &[("vertical", AS_IS), ("horizontal", TRANSPOSED)],
    ),
    pattern("miscDiagonalWipe", |at| edges::diagonal_door(at).quadrupled(), &[("doubleBarnDoor", AS_IS)]),
    pattern(
        "miscDiagonalWipe",
        |at| edges::diagonal_door(at).turned(MIRRORED).quadrupled(),
        &[("doubleDiamond", AS_IS)],
    ),
    pattern("veeWipe", edges::vee, &[("down", AS_IS), ("left", QUARTER), ("up", HALF), ("right", THREE_QUARTERS)]),
    pattern(
        "barnVeeWipe",
        |at| edges::diagonal_door(at).doubled(MIRRORED),
        &[("down", AS_IS), ("left", QUARTER), ("up", HALF), ("right", THREE_QUARTERS)],
    ),
    pattern("zigZagWipe", edges::zigzag, &[("leftToRight", AS_IS), ("topToBottom", TRANSPOSED)]),
    pattern("barnZigZagWipe", edges::barn_zigzag, &[("vertical", AS_IS), ("horizontal", TRANSPOSED)]),
    pattern("blindsWipe", edges::blinds, &[("vertical", AS_IS), ("horizontal", TRANSPOSED)]),
    pattern("irisWipe", edges::center_box, &[("rectangle", AS_IS)]),
    pattern("irisWipe", figures::diamond, &[("diamond", AS_IS)]),
    pattern(
        "triangleWipe",
        |at| figures::regular(3, at),
        &[("up", AS_IS), ("right", QUARTER), ("down", HALF), ("left", THREE_QUARTERS)],
    ),
    pattern(
        "arrowHeadWipe",
        figures::arrowhead,
        &[("up", AS_IS), ("right", QUARTER), ("down", HALF), ("left", THREE_QUARTERS)],
    ),
    pattern("pentagonWipe", |at| figures::regular(5, at), &[("up", AS_IS), ("down", HALF)]),
    pattern("hexagonWipe", |at| figures::regular(6, at), &[("horizontal", QUARTER), ("vertical", AS_IS)]),
    pattern("ellipseWipe", figures::circle, &[("circle", AS_IS)]),
    pattern("ellipseWipe", figures::oval, &[("horizontal", AS_IS)]),
    pattern("ellipseWipe", figures::tall_oval, &[("vertical", AS_IS)]),
    pattern("eyeWipe", figures::eye, &[("horizontal", AS_IS), ("vertical", TRANSPOSED)]),
    pattern("roundRectWipe", figures::rounded_rectangle, &[("horizontal", AS_IS), ("vertical", TRANSPOSED)]),
    pattern("starWipe", |at| figures::star(4, at), &[("fourPoint", AS_IS)]),
    pattern("starWipe", |at| figures::star(5, at), &[("fivePoint", AS_IS)]),
    pattern("starWipe", |at| figures::star(6, at), &[("sixPoint", AS_IS)]),
    pattern("miscShapeWipe", figures::heart, &[("heart", AS_IS)]),
    pattern("miscShapeWipe", figures::keyhole, &[("keyhole", AS_IS)]),
    pattern(
        "clockWipe",
        |at| sweeps::wheel(1, at.progress),
        &[
            ("clockwiseTwelve", AS_IS),
            ("clockwiseThree", QUARTER),
            ("clockwiseSix", HALF),
            ("clockwiseNine", THREE_QUARTERS),
        ],
    ),
    pattern(
        "pinWheelWipe",
        |at| sweeps::wheel(2, at.progress),
        &[("twoBladeVertical", AS_IS), ("twoBladeHorizontal", QUARTER)],
    ),
    pattern("pinWheelWipe", |at| sweeps::wheel(1, at.progress), &[("oneBlade", AS_IS)]),
    pattern("pinWheelWipe", |at| sweeps::wheel(3, at.progress), &[("threeBlade", AS_IS)]),
    pattern("pinWheelWipe", |at| sweeps::wheel(4, at.progress), &[("fourBlade", AS_IS)]),
    pattern("pinWheelWipe", |at| sweeps::wheel(8, at.progress), &[("eightBlade", AS_IS)]),
    pattern(
        "singleSweepWipe",
        sweeps::from_top,
        &[
            ("clockwiseTop", AS_IS),
            ("clockwiseRight", QUARTER),
            ("clockwiseBottom", HALF),
            ("clockwiseLeft", THREE_QUARTERS),
        ],
    ),
    pattern("singleSweepWipe", sweeps::from_corner, &[("clockwiseTopLeft", AS_IS), ("clockwiseBottomRight", HALF)]),
    pattern(
        "singleSweepWipe",
        sweeps::from_corner,
        &[("counterClockwiseBottomLeft", FLIPPED), ("counterClockwiseTopRight", MIRRORED)],
    ),
    pattern("fanWipe", sweeps::wedge, &[("centerTop", AS_IS), ("centerRight", QUARTER)]),
    pattern("fanWipe", sweeps::fan, &[("top", AS_IS), ("right", QUARTER), ("bottom", HALF), ("left", THREE_QUARTERS)]),
    pattern("doubleFanWipe", sweeps::double_wedge, &[("fanOutVertical", AS_IS), ("fanOutHorizontal", TRANSPOSED)]),
    pattern(
        "doubleFanWipe",
        |at| sweeps::fan(at).turned(TRANSPOSED).doubled(MIRRORED),
        &[("fanInVertical", TRANSPOSED), ("fanInHorizontal", AS_IS)],
    ),
    pattern(
        "doubleSweepWipe",
        |at| sweeps::from_corner(at).turned(QUARTER).doubled(HALF),
        &[("parallelVertical", AS_IS), ("parallelDiagonal", TRANSPOSED)],
    ),
    pattern(
        "doubleSweepWipe",
        |at| sweeps::from_top(at).turned(TRANSPOSED).doubled(MIRRORED),
        &[("oppositeVertical", TRANSPOSED), ("oppositeHorizontal", AS_IS)],
    ),
    pattern(
        "doubleSweepWipe",
        sweeps::from_both_corners,
        &[("parallelDiagonalTopLeft", AS_IS), ("parallelDiagonalBottomLeft", FLIPPED)],
    ),
    pattern(
        "saloonDoorWipe",
        |at| sweeps::from_corner(at).doubled(MIRRORED),
        &[("top", AS_IS), ("right", QUARTER), ("bottom", HALF), ("left", THREE_QUARTERS)],
    ),
    pattern(
        "windshieldWipe",
        |at| sweeps::wheel(1, at.progress).turned(ANTITRANSPOSED).doubled(MIRRORED),
        &[("right", QUARTER), ("up", AS_IS)],
    ),
    pattern(
        "windshieldWipe",
        |at| sweeps::wedge(at).turned(QUARTER).doubled(MIRRORED),
        &[("vertical", QUARTER), ("horizontal", AS_IS)],
    ),
    pattern("snakeWipe", |at| cells::snake(8, at), &[("topLeftHorizontal", AS_IS), ("topLeftVertical", TRANSPOSED)]),
    pattern(
        "snakeWipe",
        cells::diagonal_snake,
        &[
            ("topLeftDiagonal", AS_IS),
            ("topRightDiagonal", QUARTER),
            ("bottomRightDiagonal", HALF),
            ("bottomLeftDiagonal", THREE_QUARTERS),
        ],
    ),
    pattern(
        "spiralWipe",
        |at| cells::spiral(8, 8, at),
        &[
            ("topLeftClockwise", AS_IS),
            ("topRightClockwise", QUARTER),
            ("bottomRightClockwise", HALF),
            ("bottomLeftClockwise", THREE_QUARTERS),
            ("topLeftCounterClockwise", TRANSPOSED),
            ("topRightCounterClockwise", MIRRORED),
            ("bottomRightCounterClockwise", ANTITRANSPOSED),
            ("bottomLeftCounterClockwise", FLIPPED),
        ],
    ),
    pattern(
        "parallelSnakesWipe",
        |at| cells::snake(4, at).turned(TRANSPOSED).doubled(MIRRORED),
        &[
            ("verticalTopSame", AS_IS),
            ("verticalBottomSame", FLIPPED),
            ("horizontalLeftSame", TRANSPOSED),
            ("horizontalRightSame", QUARTER),
        ],
    ),
    pattern(
        "parallelSnakesWipe",
        |at| cells::snake(4, at).turned(TRANSPOSED).doubled(HALF),
        &[
            ("verticalTopLeftOpposite", AS_IS),
            ("verticalBottomLeftOpposite", FLIPPED),
            ("horizontalTopLeftOpposite", TRANSPOSED),
            ("horizontalTopRightOpposite", QUARTER),
        ],
    ),
    pattern(
        "parallelSnakesWipe",
        |at| cells::diagonal_snake(Moment { progress: at.progress / 2.0, ..at }).and_turned(HALF),
        &[("diagonalTopLeftOpposite", AS_IS), ("diagonalBottomLeftOpposite", FLIPPED)],
    ),
    pattern(
        "boxSnakesWipe",
        |at| cells::spiral(4, 8, at).doubled(MIRRORED),
        &[("twoBoxTop", AS_IS), ("twoBoxRight", QUARTER), ("twoBoxBottom", HALF), ("twoBoxLeft", THREE_QUARTERS)],
    ),
    pattern(
        "boxSnakesWipe",
        |at| cells::spiral(4, 4, at).quadrupled(),
        &[("fourBoxHorizontal", AS_IS), ("fourBoxVertical", TRANSPOSED)],
    ),
    pattern(
        "waterfallWipe",
        cells::waterfall,
        &[
            ("verticalLeft", TRANSPOSED),
            ("verticalRight", QUARTER),
            ("horizontalLeft", AS_IS),
            ("horizontalRight", MIRRORED),
        ],
    ),
    pattern("checkerBoardWipe", cells::checkers, &[("across", AS_IS), ("down", TRANSPOSED)]),
    pattern("randomBarWipe", cells::random_bars, &[("vertical", AS_IS), ("horizontal", TRANSPOSED)]),
    pattern("dissolve", cells::dissolve, &[("", AS_IS)]),
];
