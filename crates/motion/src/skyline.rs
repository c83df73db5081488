//! Symmetric systems of equations whose rows reach only a little way from the diagonal.

/// Each row from its diagonal leftwards, as far as it has been given values.
#[derive(Clone)]
pub struct Skyline(Vec<Vec<f64>>);

impl Skyline {
    pub fn diagonal(size: usize, value: f64) -> Self {
        Self(vec![vec![value]; size])
    }

    /// Adds `weight` times the product of a sparse vector with itself.
    pub fn add_square(&mut self, weight: f64, terms: &[(usize, f64)]) {
        for &(row, first) in terms {
            for &(column, second) in terms.iter().filter(|(column, _)| *column <= row) {
                let values = &mut self.0[row];
                values.resize(values.len().max(row - column + 1), 0.0);
                values[row - column] += weight * first * second;
            }
        }
    }

    /// Cholesky's factor, which keeps the outline. The matrix is positive definite.
    pub fn factored(mut self) -> Factor {
        for row in 0..self.0.len() {
            let (above, rest) = self.0.split_at_mut(row);
            let own = &mut rest[0];
            for back in (1..own.len()).rev() {
                let other = &above[row - back];
                let known: f64 = own[back + 1..].iter().zip(&other[1..]).map(|(own, other)| own * other).sum();
                own[back] = (own[back] - known) / other[0];
            }
            own[0] = (own[0] - own[1..].iter().map(|value| value * value).sum::<f64>()).max(1e-30).sqrt();
        }
        Factor(self.0)
    }
}

pub struct Factor(Vec<Vec<f64>>);

impl Factor {
    /// Turns the right-hand side into the solution.
    pub fn solve(&self, values: &mut [f64]) {
        for (row, own) in self.0.iter().enumerate() {
            let known: f64 = own[1..].iter().zip(values[..row].iter().rev()).map(|(own, value)| own * value).sum();
            values[row] = (values[row] - known) / own[0];
        }
        for (row, own) in self.0.iter().enumerate().rev() {
            values[row] /= own[0];
            for back in 1..own.len() {
                values[row - back] -= own[back] * values[row];
            }
        }
    }
}
