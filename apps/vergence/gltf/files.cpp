#include "gltf/files.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <system_error>

#include <vergence/utf8.hpp>

namespace viewer::gltf {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_file_name = 4096;

tl::unexpected<std::string> complain(std::string words) { return tl::unexpected<std::string>(std::move(words)); }

/// Empty for bytes that cannot name a file here, as on Windows those that are not UTF-8.
fs::path from_utf8(std::string_view text) try { return vergence::utf8_path(text); } catch (const std::system_error&) {
    return {};
}

std::string replaced(std::string text, char from, char to) {
    std::ranges::replace(text, from, to);
    return text;
}

/// A '%' that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char* digits = text.data() + at + 1;
        unsigned char byte = 0;
        const bool escape =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escape ? static_cast<char>(byte) : text[at];
        if (escape) at += 2;
    }
    return decoded;
}

OrComplaint<Blob> decode_base64(std::string_view text, Job& job) {
    static constexpr auto sextets = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::size_t, 256> table{};
        for (std::size_t letter = 0; letter < table.size(); ++letter) {
            table[letter] = alphabet.find(static_cast<char>(letter));
        }
        return table;
    }();
    Blob bytes = job.allocate(text.size() / 4 * 3 + 3);
    std::size_t size = 0;
    std::size_t bits = 0;
    unsigned bit_count = 0;
    for (const unsigned char letter : text) {
        if (letter == '=' || letter <= ' ') continue;
        if (sextets[letter] == std::string_view::npos) return complain("is not valid base64");
        bits = bits << 6U | sextets[letter];
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes.data()[size++] = static_cast<char>(bits >> bit_count);
    }
    bytes.truncate(size);
    return bytes;
}

OrComplaint<Blob> decode_data_uri(std::string_view uri, Job& job) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return complain("has no comma");
    const std::string_view payload = uri.substr(comma + 1);
    if (uri.substr(0, comma).ends_with(";base64")) {
        if (payload.find('%') == std::string_view::npos) return decode_base64(payload, job);
        return decode_base64(percent_decoded(payload), job);
    }
    const std::string plain = percent_decoded(payload);
    Blob bytes = job.allocate(plain.size());
    std::ranges::copy(plain, bytes.data());
    return bytes;
}

bool present(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(file, ignored);
}

/// Fills `bytes`. `job` may be null.
OrComplaint<Blob> read_into(Blob bytes, const FileRange& range, Job* job) {
    std::ifstream stream(range.file, std::ios::binary);
    if (!stream) return complain("cannot be opened; check its permissions");
    stream.seekg(static_cast<std::streamoff>(range.offset));

    constexpr std::uint64_t piece = 16U << 20U;  // between chances to cancel
    for (std::uint64_t done = 0; done < range.size; done += piece) {
        if (job != nullptr) job->advance();
        const auto length = static_cast<std::streamsize>(std::min(piece, range.size - done));
        if (!stream.read(bytes.data() + done, length)) return complain("cannot be read to its end");
    }
    return bytes;
}

template <class T>
OrComplaint<T> about(std::string_view uri, OrComplaint<T> result) {
    if (result) return result;
    return complain((is_embedded(uri) ? "the data URI " : "\"" + excerpt(uri) + "\" ") + result.error());
}

}  // namespace

std::string lower_case(const fs::path& name) {
    std::string lowered = vergence::to_utf8(name);
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lowered;
}

OrComplaint<FileRange> whole_file(const fs::path& file) {
    std::error_code error;
    const fs::file_type type = fs::status(file, error).type();
    if (type == fs::file_type::not_found) return complain("does not exist");
    if (type == fs::file_type::directory) return complain("is a folder, not a file");
    if (!error && type != fs::file_type::regular) return complain("is not a regular file");
    const std::uint64_t size = fs::file_size(file, error);
    if (error) return complain("cannot be read: " + error.message());
    return FileRange{file, 0, size};
}

OrComplaint<Blob> read_file(const FileRange& range, Job& job) {
    return read_into(job.allocate(range.size), range, &job);
}

OrComplaint<Blob> peek(const FileRange& range) { return read_into(Blob(range.size), range, nullptr); }

OrComplaint<Blob> UriReader::read(std::string_view uri, std::uint64_t most) {
    if (is_embedded(uri)) return about(uri, decode_data_uri(uri, job_));
    const OrComplaint<FileRange> range = find(uri);
    if (!range) return complain(range.error());
    return about(uri, read_file(range->part(0, most), job_));
}

OrComplaint<FileRange> UriReader::find(std::string_view uri) {
    if (uri.starts_with("http://") || uri.starts_with("https://")) {
        return about<FileRange>(uri, complain("is not a local file; download it and change the URI"));
    }
    if (uri.size() > longest_file_name) return about<FileRange>(uri, complain("is too long for a file name"));
    return about(uri, whole_file(locate(uri)));
}

/// Exporters disagree on how to write a name, so each reading is tried, the standard's own first.
fs::path UriReader::locate(std::string_view uri) {
    if (uri.starts_with("file://")) uri.remove_prefix(std::string_view("file://").size());
    const std::string raw = replaced(std::string(uri), '\\', '/');
    const std::string decoded = replaced(percent_decoded(raw), '\\', '/');
    const std::array names{from_utf8(decoded), from_utf8(raw), from_utf8(percent_decoded(replaced(raw, '+', ' ')))};
    for (const fs::path& name : names) {
        if (!name.empty() && present(folder_ / name)) return folder_ / name;
    }
    for (const fs::path& name : names) {
        // An absolute path is one on its author's machine: the file will have travelled beside the scene.
        const bool absolute = name.has_root_directory() || raw.find(":/") == 1;
        fs::path match = match_case(absolute ? name.filename() : name);
        if (!name.empty() && present(match)) return match;
    }
    return folder_ / names.front();
}

fs::path UriReader::match_case(const fs::path& name) {
    fs::path found = folder_;
    for (const fs::path& part : name) {
        if (present(found / part)) {
            found /= part;
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(found);
        if (is_new) {
            std::error_code error;
            for (fs::directory_iterator entry(found, error), end; !error && entry != end; entry.increment(error)) {
                listing->second.emplace(lower_case(entry->path().filename()), entry->path());
            }
        }
        const auto match = listing->second.find(lower_case(part));
        if (match == listing->second.end()) return {};
        found = match->second;
    }
    return found;
}

}  // namespace viewer::gltf
