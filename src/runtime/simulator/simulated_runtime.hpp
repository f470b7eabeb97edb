#pragma once

#include <memory>

#include <vergence/simulator.hpp>

#include "runtime/runtime.hpp"

namespace vergence::detail {

std::unique_ptr<Runtime> make_simulated_runtime(const Simulator& simulator, Graphics graphics);

}  // namespace vergence::detail
