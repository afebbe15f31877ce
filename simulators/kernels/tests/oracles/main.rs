//! The kernels against outside tools.

mod openssl;
