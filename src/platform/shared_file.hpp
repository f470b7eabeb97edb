#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include <vergence/error.hpp>

namespace vergence::detail {

/// The first `size` bytes of a file that is at least so long, as memory that other processes can share.
Result<std::shared_ptr<void>> map_shared(const std::filesystem::path& file, std::size_t size);

}  // namespace vergence::detail
