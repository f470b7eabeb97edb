#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text_file.hpp"
#include "platform/shared_file.hpp"

namespace vergence::detail {

Result<std::shared_ptr<void>> map_shared(const std::filesystem::path& file, std::size_t size) {
    const int descriptor = open(file.c_str(), O_RDWR | O_CLOEXEC);
    void* const memory =
        descriptor < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    const int error = errno;
    if (descriptor >= 0) close(descriptor);
    if (memory == MAP_FAILED) return fail(file_error(file, 0, std::generic_category().message(error)));
    return std::shared_ptr<void>(memory, [size](void* mapped) { munmap(mapped, size); });
}

}  // namespace vergence::detail
