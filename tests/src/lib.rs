//! What the tests, fuzz targets and benchmarks share.

pub mod timing;
