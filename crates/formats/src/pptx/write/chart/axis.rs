//! Axes. Every pair is written whole, so an axis that two pairs share is hidden the second time.

use kinedeck_model::chart::{Axis, AxisKind, Crossing};

use super::{ChartWriter, choice, setting, switch};
use crate::pptx::chart::axis::{CROSSINGS, DATE_UNITS, LABEL_SIDES, TICK_MARKS};
use crate::pptx::write::drawing::{New, around};
use crate::write::Xml;

/// The id of the axis along which a plot in three dimensions has its rows.
pub const ROW_AXIS: usize = 100;

/// A `c:numFmt`; without a `code`, it follows the data's.
pub fn number_format(code: Option<&str>) -> New {
    let shown = code.filter(|code| !code.is_empty()).unwrap_or("General");
    Xml::new("c:numFmt").with("formatCode", shown).with("sourceLinked", u8::from(code.is_none()))
}

impl ChartWriter<'_> {
    pub(super) fn axis_ids(&self, pair: [usize; 2]) -> [usize; 2] {
        let place = self.pairs.iter().position(|known| *known == pair).unwrap_or(0);
        [2 * place + 1, 2 * place + 2]
    }

    pub(super) fn axes(&self) -> Vec<New> {
        let mut written = Vec::new();
        for (place, pair) in self.pairs.iter().enumerate() {
            let [Some(x), Some(y)] = pair.map(|index| self.chart.axes.get(index)) else { continue };
            let ids = self.axis_ids(*pair);
            for (role, axis) in [x, y].into_iter().enumerate() {
                let is_repeat = self.pairs[..place].iter().any(|earlier| earlier.contains(&pair[role]));
                let repeat = Axis { hidden: true, title: None, gridlines: [None, None], ..axis.clone() };
                written.push(self.axis(if is_repeat { &repeat } else { axis }, [ids[role], ids[1 - role]], x.between));
            }
        }
        written.extend(self.depth().map(|depth| {
            let names = depth.row_names.as_ref().filter(|_| depth.has_rows);
            let scaling = around("c:scaling", setting("orientation", "minMax"));
            Xml::new("c:serAx")
                .with_children([
                    setting("axId", ROW_AXIS),
                    scaling,
                    switch("delete", names.is_none()),
                    setting("axPos", "b"),
                ])
                .with_children(names.into_iter().flat_map(|style| self.formatting(style)))
                .with_child(setting("crossAx", 2))
        }));
        written
    }

    /// `ids` are its own and that of the axis that it crosses.
    fn axis(&self, axis: &Axis, ids: [usize; 2], between: bool) -> New {
        let positive = |name, step: Option<f64>| step.filter(|step| *step > 0.0).map(|step| setting(name, step));
        let (name, logarithm, own) = match axis.kind {
            AxisKind::Category => {
                let step = positive("tickLblSkip", axis.major.map(|step| step.round().min(1e4)));
                ("c:catAx", None, vec![Some(switch("auto", false)), step])
            }
            AxisKind::Date { base, step } => {
                let unit = |name, unit: Option<_>| choice(name, &DATE_UNITS, unit?);
                let units =
                    [unit("baseTimeUnit", base), positive("majorUnit", axis.major), unit("majorTimeUnit", step)];
                ("c:dateAx", None, [Some(switch("auto", false))].into_iter().chain(units).collect())
            }
            AxisKind::Value { logarithm, unit } => {
                let crossing = setting("crossBetween", if between { "between" } else { "midCat" });
                let unit = (unit != 1.0).then(|| around("c:dispUnits", setting("custUnit", unit)));
                let steps = [positive("majorUnit", axis.major), positive("minorUnit", axis.minor)];
                ("c:valAx", logarithm, [Some(crossing)].into_iter().chain(steps).chain([unit]).collect())
            }
        };
        let scaling = Xml::new("c:scaling")
            .with_children(logarithm.map(|base| setting("logBase", base.clamp(2.0, 1000.0))))
            .with_child(setting("orientation", if axis.reversed { "maxMin" } else { "minMax" }))
            .with_children(axis.maximum.map(|end| setting("max", end)))
            .with_children(axis.minimum.map(|end| setting("min", end)));
        let side =
            [["b", "t"], ["l", "r"]][usize::from(axis.vertical)][usize::from(axis.crossing == Crossing::Maximum)];
        let gridlines = ["c:majorGridlines", "c:minorGridlines"].into_iter().zip(&axis.gridlines);
        let ticks = ["majorTickMark", "minorTickMark"].into_iter().zip(axis.ticks);
        let crossing = match axis.crossing {
            Crossing::At(value) => Some(setting("crossesAt", value)),
            other => choice("crosses", &CROSSINGS, other),
        };
        Xml::new(name)
            .with_children([setting("axId", ids[0]), scaling, switch("delete", axis.hidden), setting("axPos", side)])
            .with_children(gridlines.filter_map(|(name, line)| Some(self.line(name, line.as_ref()?))))
            .with_children(self.title(axis.title.as_slice()))
            .with_child(number_format(axis.format.as_deref()))
            .with_children(ticks.filter_map(|(name, marks)| choice(name, &TICK_MARKS, marks)))
            .with_children(choice("tickLblPos", &LABEL_SIDES, axis.labels))
            .with_children(self.formatting(&axis.style))
            .with_child(setting("crossAx", ids[1]))
            .with_children(crossing)
            .with_children(own.into_iter().flatten())
    }
}
