#pragma once

#include <cstdint>

/// Python's signal handlers make a waiting system call fail, and Monado's client does not survive that. So signals
/// are held back on a thread while it is in the library. They arrive when it is back in Python.
namespace vergence::python {

class HeldSignals {
public:
    /// With `held` false it lets them through for as long as it lives.
    explicit HeldSignals(bool held);
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();  // NOLINT(performance-trivially-destructible): only on Windows.

private:
    [[maybe_unused]] std::uint32_t held_before_ = 0;  ///< A bit for each of the signals.
};

}  // namespace vergence::python
