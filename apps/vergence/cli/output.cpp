#include "cli/output.hpp"

#include <cerrno>
#include <cstdio>
#include <string>

#include <nlohmann/json.hpp>

#include <vergence/output_file.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace cli {

using vergence::Result;

Result<> check_writable(const std::filesystem::path& file) {
    std::error_code ignored;
    // Opening a pipe waits for its reader, and closing it would tell that reader that all has been said.
    if (file.empty() || std::filesystem::is_fifo(file, ignored)) return {};
    return vergence::OutputFile::open(file).map([](const vergence::OutputFile&) {});
}

Result<> write_output(std::string_view text) {
    if (text.empty() || (std::fwrite(text.data(), text.size(), 1, stdout) == 1 && std::fflush(stdout) == 0)) return {};
    return fail(vergence::ErrorCode::bad_file,
                "standard output: cannot write: " + std::generic_category().message(errno));
}

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Result<> write_png(const std::filesystem::path& file, const vergence::Pixels& picture) {
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append, &png, static_cast<int>(picture.size.width),
                               static_cast<int>(picture.size.height), 4, picture.rgba.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return vergence::write_file(file, png);
}

}  // namespace cli
