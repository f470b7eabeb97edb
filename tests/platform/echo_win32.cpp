// Writes its arguments, one to a line, to the file "arguments" in its working folder.
#include <span>
#include <string>

#include <vergence/output_file.hpp>
#include <vergence/utf8.hpp>

int wmain(int count, wchar_t** words) {
    std::string lines;
    for (const wchar_t* word : std::span(words, count).subspan(1)) lines += vergence::to_utf8(word) + '\n';
    return vergence::write_file("arguments", lines) ? 0 : 1;
}
