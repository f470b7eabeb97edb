#include "signals.hpp"

namespace vergence::python {

// A console's Ctrl-C comes on a thread of its own, and interrupts no call.
HeldSignals::HeldSignals(bool /*held*/) {}
HeldSignals::~HeldSignals() = default;

}  // namespace vergence::python
