#include "base/text_file.hpp"
#include "platform/shared_file.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {

Result<std::shared_ptr<void>> map_shared(const std::filesystem::path& file, std::size_t size) {
    const auto failure = [&] { return fail(file_error(file, 0, win32::last_error().message())); };
    HANDLE opened =
        CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_TEMPORARY, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return failure();
    const win32::UniqueHandle closed(opened);
    const win32::UniqueHandle mapping(CreateFileMappingW(opened, nullptr, PAGE_READWRITE, 0, 0, nullptr));
    void* const memory = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_ALL_ACCESS, 0, 0, size) : nullptr;
    if (memory == nullptr) return failure();
    return std::shared_ptr<void>(memory, UnmapViewOfFile);
}

}  // namespace vergence::detail
