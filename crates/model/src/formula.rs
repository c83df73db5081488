//! Arithmetic over named values, for geometry and animation alike.

/// An expression tree. Trigonometry is in radians.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(f64),
    Name(Box<str>),
    Call(Function, Box<[Formula]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    /// Gives 0 for a zero divisor, as shapes of zero size require.
    Divide,
    Remainder,
    Power,
    Negate,
    Abs,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    /// Takes y, then x.
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Ln,
    Ceil,
    Floor,
    Degrees,
    Radians,
    /// A repeatable stand-in for a random number from 0 to the argument.
    Random,
    Min,
    Max,
    /// The second argument if the first is above zero, else the third.
    If,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaError {
    #[error("the formula cannot be read from character {0} on")]
    Syntax(usize),
    #[error("the formula is too long or nests too deeply")]
    TooComplex,
    #[error("the formula uses the unknown name {0:?}")]
    UnknownName(String),
}

impl Default for Formula {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl Formula {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    pub fn call<const N: usize>(function: Function, arguments: [Self; N]) -> Self {
        Self::Call(function, Box::new(arguments))
    }

    /// Reads infix notation. A name may start with `$`, `?` or `#`, which stays part of it; `pi` and `e` are numbers.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        let mut parser = Parser { text, at: 0, depth: 0, operators: 0 };
        let formula = parser.expression(0)?;
        match parser.peek() {
            None => Ok(formula),
            Some(_) => Err(FormulaError::Syntax(parser.at + 1)),
        }
    }

    /// The value, given the value of each name. It may be infinite or NaN.
    pub fn evaluate(&self, lookup: &mut dyn FnMut(&str) -> Option<f64>) -> Result<f64, FormulaError> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(name) => lookup(name).ok_or_else(|| FormulaError::UnknownName(name.to_string())),
            Self::Call(function, arguments) => {
                let mut values = [0.0; 3];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = argument.evaluate(lookup)?;
                }
                Ok(function.apply(values))
            }
        }
    }

    /// Replaces each name for which `replacement` gives a formula.
    #[must_use]
    pub fn substitute(&self, replacement: &dyn Fn(&str) -> Option<Self>) -> Self {
        match self {
            Self::Number(_) => self.clone(),
            Self::Name(name) => replacement(name).unwrap_or_else(|| self.clone()),
            Self::Call(function, arguments) => {
                Self::Call(*function, arguments.iter().map(|argument| argument.substitute(replacement)).collect())
            }
        }
    }
}

impl Function {
    /// The function and its number of arguments.
    fn named(name: &str) -> Option<(Self, usize)> {
        Some(match name.to_ascii_lowercase().as_str() {
            "abs" => (Self::Abs, 1),
            "sqrt" => (Self::Sqrt, 1),
            "sin" => (Self::Sin, 1),
            "cos" => (Self::Cos, 1),
            "tan" => (Self::Tan, 1),
            "asin" => (Self::Asin, 1),
            "acos" => (Self::Acos, 1),
            "atan" => (Self::Atan, 1),
            "atan2" => (Self::Atan2, 2),
            "sinh" => (Self::Sinh, 1),
            "cosh" => (Self::Cosh, 1),
            "tanh" => (Self::Tanh, 1),
            "exp" => (Self::Exp, 1),
            "ln" | "log" => (Self::Ln, 1),
            "ceil" => (Self::Ceil, 1),
            "floor" => (Self::Floor, 1),
            "deg" => (Self::Degrees, 1),
            "rad" => (Self::Radians, 1),
            "rand" => (Self::Random, 1),
            "min" => (Self::Min, 2),
            "max" => (Self::Max, 2),
            "if" => (Self::If, 3),
            _ => return None,
        })
    }

    fn apply(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder if b == 0.0 => 0.0,
            Self::Divide => a / b,
            Self::Remainder => a % b,
            Self::Power => libm::pow(a, b),
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Sqrt => a.max(0.0).sqrt(),
            Self::Sin => libm::sin(a),
            Self::Cos => libm::cos(a),
            Self::Tan => libm::tan(a),
            Self::Asin => libm::asin(a),
            Self::Acos => libm::acos(a),
            Self::Atan => libm::atan(a),
            Self::Atan2 => libm::atan2(a, b),
            Self::Sinh => libm::sinh(a),
            Self::Cosh => libm::cosh(a),
            Self::Tanh => libm::tanh(a),
            Self::Exp => libm::exp(a),
            Self::Ln => libm::log(a),
            Self::Ceil => a.ceil(),
            Self::Floor => a.floor(),
            Self::Degrees => a.to_degrees(),
            Self::Radians => a.to_radians(),
            Self::Random => {
                let scrambled = (a.to_bits() ^ (a.to_bits() >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                a * (scrambled >> 11) as f64 / (1u64 << 53) as f64
            }
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::If if a > 0.0 => b,
            Self::If => c,
        }
    }
}

/// Together these bound the depth of the tree, and so the stack that evaluating it takes.
const MOST_DEPTH: u32 = 64;
const MOST_OPERATORS: u32 = 512;

const SIGN_PRECEDENCE: u8 = 3;

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: u32,
    operators: u32,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<u8> {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.text.as_bytes().get(self.at).copied()
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.text.as_bytes()[start..].iter().take_while(|&&byte| wanted(byte)).count();
        &self.text[start..self.at]
    }

    fn expect(&mut self, byte: u8) -> Result<(), FormulaError> {
        if self.peek() != Some(byte) {
            return Err(FormulaError::Syntax(self.at + 1));
        }
        self.at += 1;
        Ok(())
    }

    /// Reads operators that bind at least as tightly as `least`.
    fn expression(&mut self, least: u8) -> Result<Formula, FormulaError> {
        self.depth += 1;
        self.operators += 1;
        if self.depth > MOST_DEPTH || self.operators > MOST_OPERATORS {
            return Err(FormulaError::TooComplex);
        }
        let mut left = self.operand()?;
        loop {
            let (function, precedence, right_least) = match self.peek() {
                Some(b'+') => (Function::Add, 1, 2),
                Some(b'-') => (Function::Subtract, 1, 2),
                Some(b'*') => (Function::Multiply, 2, 3),
                Some(b'/') => (Function::Divide, 2, 3),
                Some(b'%') => (Function::Remainder, 2, 3),
                Some(b'^') => (Function::Power, 4, 4),
                _ => break,
            };
            if precedence < least {
                break;
            }
            self.at += 1;
            left = Formula::call(function, [left, self.expression(right_least)?]);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Formula, FormulaError> {
        match self.peek() {
            Some(sign @ (b'-' | b'+')) => {
                self.at += 1;
                let operand = self.expression(SIGN_PRECEDENCE)?;
                Ok(match operand {
                    _ if sign == b'+' => operand,
                    Formula::Number(number) => Formula::Number(-number),
                    _ => Formula::call(Function::Negate, [operand]),
                })
            }
            Some(b'(') => {
                self.at += 1;
                let inner = self.expression(0)?;
                self.expect(b')').map(|()| inner)
            }
            Some(b'0'..=b'9' | b'.') => self.number(),
            Some(first) if first.is_ascii_alphabetic() || b"$?#".contains(&first) => self.name_or_call(),
            _ => Err(FormulaError::Syntax(self.at + 1)),
        }
    }

    fn number(&mut self) -> Result<Formula, FormulaError> {
        let start = self.at;
        self.take_while(|byte| byte.is_ascii_digit() || byte == b'.');
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
            self.text.as_bytes()[self.at..]
        {
            self.at += 2;
            self.take_while(|byte| byte.is_ascii_digit());
        }
        self.text[start..self.at].parse().map(Formula::Number).map_err(|_| FormulaError::Syntax(start + 1))
    }

    fn name_or_call(&mut self) -> Result<Formula, FormulaError> {
        let start = self.at;
        self.at += 1;
        self.take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
        let name = &self.text[start..self.at];
        if self.peek() != Some(b'(') {
            return Ok(match name {
                "pi" => Formula::Number(std::f64::consts::PI),
                "e" => Formula::Number(std::f64::consts::E),
                _ => Formula::name(name),
            });
        }
        let (function, count) = Function::named(name).ok_or_else(|| FormulaError::UnknownName(name.into()))?;
        let arguments = (0..count)
            .map(|index| {
                self.expect(if index == 0 { b'(' } else { b',' })?;
                self.expression(0)
            })
            .collect::<Result<_, _>>()?;
        self.expect(b')')?;
        Ok(Formula::Call(function, arguments))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<f64, FormulaError> {
        Formula::parse(text)?.evaluate(&mut |name| ["$", "#ppt_x", "?f1", "$0"].contains(&name).then_some(0.5))
    }

    #[test]
    fn operators_bind_as_in_arithmetic() {
        assert_eq!(value("1 + 2*3 - 4/8"), Ok(6.5));
        assert_eq!(value("10-3-2"), Ok(5.0));
        assert_eq!(value("-2^2 + 2^3^2"), Ok(508.0));
        assert_eq!(value("2*-3 + 1e-1*10"), Ok(-5.0));
    }

    #[test]
    fn names_keep_their_sigils() {
        assert_eq!(value("#ppt_x + ?f1 *$0 - sin(pi*$)"), Ok(-0.25));
        assert_eq!(value("if(-$, 1, max(2, 3))"), Ok(3.0));
        assert_eq!(value("width"), Err(FormulaError::UnknownName("width".into())));
    }

    #[test]
    fn broken_and_endless_formulas_are_refused() {
        assert_eq!(value("1 + * 2"), Err(FormulaError::Syntax(5)));
        assert_eq!(value("1 + é"), Err(FormulaError::Syntax(5)));
        assert_eq!(value(&"(".repeat(100_000)), Err(FormulaError::TooComplex));
        assert_eq!(value(&"1+".repeat(100_000)), Err(FormulaError::TooComplex));
    }
}
