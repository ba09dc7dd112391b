#include "app/desktop/script/words.hpp"

#include <fstream>
#include <utility>

#include "transport/support/error.hpp"
#include "viz/axes/numbers.hpp"

namespace terascope::app {

Words::Words(std::string_view line) : rest_(viz::trimmed(line)) {
    if (rest_.starts_with('#')) {
        rest_.clear();
    }
}

std::string Words::next(std::string_view what) {
    if (empty()) {
        transport::fail("{} is missing.", what);
    }
    std::string word;
    bool quoted = false;
    std::size_t at = 0;
    for (; at < rest_.size() && (quoted || (rest_[at] != ' ' && rest_[at] != '\t')); ++at) {
        quoted = quoted != (rest_[at] == '"');
        word.append(rest_[at] == '"' ? 0 : 1, rest_[at]);
    }
    if (quoted) {
        transport::fail("A quote is not closed.");
    }
    rest_ = std::string(viz::trimmed(std::string_view(rest_).substr(at)));
    return word;
}

double Words::number(std::string_view what) {
    const std::string word = next(what);
    const auto value = viz::parse_number(word);
    if (!value) {
        transport::fail(R"({} must be a number, not "{}".)", what, word);
    }
    return *value;
}

bool Words::take(std::string_view word) {
    const bool found = rest_.substr(0, rest_.find_first_of(" \t")) == word;
    if (found) {
        next(word);
    }
    return found;
}

std::string Words::rest() {
    return std::exchange(rest_, {});
}

std::vector<std::string> read_script(const std::filesystem::path& path) {
    constexpr std::uintmax_t most_bytes = 1U << 20U;
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(path, problem);
    if (problem || size > most_bytes) {
        transport::fail("Cannot read {}: {}.", path.string(),
                        problem ? problem.message() : "a script has at most 1 MiB");
    }
    std::ifstream file(path, std::ios::binary);
    std::string text(size, '\0');
    if (!file.read(text.data(), std::ssize(text)) || text.find('\0') != std::string::npos) {
        transport::fail("Cannot read {}: it is not readable UTF-8 text.", path.string());
    }
    std::vector<std::string> lines(1);
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    for (std::size_t at = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; at < text.size();
         ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
            lines.emplace_back();
        } else {
            lines.back() += text[at];
        }
    }
    return lines;
}

}  // namespace terascope::app
