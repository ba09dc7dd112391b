#include "transport/text/cells/input.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <isa-l/igzip_lib.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "transport/support/error.hpp"
#include "transport/support/temporary_file.hpp"

namespace terascope::transport::text {
namespace {

constexpr std::size_t piece_bytes = 1U << 20U;
constexpr std::size_t head_bytes = 4096;

void append(const Descriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            fail_temporary_file(errno);
        }
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

/// Inflates gzip members, one after another, a piece at a time.
class Inflater {
public:
    explicit Inflater(std::string_view gzip) : rest_(gzip) { start_member(); }

    [[nodiscard]] bool done() const noexcept { return done_; }
    [[nodiscard]] std::string_view rest() const noexcept { return rest_; }

    std::string_view next(std::span<char> room) {
        const auto offered = static_cast<std::uint32_t>(std::min(rest_.size(), piece_bytes));
        state_->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(rest_.data()));
        state_->avail_in = offered;
        state_->next_out = reinterpret_cast<std::uint8_t*>(room.data());
        state_->avail_out = static_cast<std::uint32_t>(room.size());
        if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) {
            fail("its gzip data is damaged");
        }
        rest_.remove_prefix(offered - state_->avail_in);
        const std::string_view piece(room.data(), room.size() - state_->avail_out);
        if (state_->block_state == ISAL_BLOCK_FINISH) {
            done_ = rest_.find_first_not_of('\0') == std::string_view::npos;  // Tape padding.
            start_member();
        } else if (piece.empty() && offered == state_->avail_in) {
            fail("its gzip data is cut short (truncated)");
        }
        return piece;
    }

private:
    void start_member() {
        isal_inflate_init(state_.get());
        state_->crc_flag = ISAL_GZIP;
    }

    std::unique_ptr<inflate_state> state_ = std::make_unique<inflate_state>();
    std::string_view rest_;
    bool done_ = false;
};

/// Turns text of one encoding into UTF-8.
class Recoder {
public:
    explicit Recoder(const std::string& encoding) : handle_(::iconv_open("UTF-8", encoding.c_str())) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            fail("--encoding {} is unknown; `iconv --list` shows the known names", encoding);
        }
    }
    Recoder(const Recoder&) = delete;
    Recoder& operator=(const Recoder&) = delete;
    ~Recoder() { ::iconv_close(handle_); }

    /// Takes what fits in `room` from the front of `rest`. Empty if `rest` starts with no character.
    std::optional<std::string_view> next(std::string_view& rest, std::span<char> room) {
        char* in = const_cast<char*>(rest.data());
        char* out = room.data();
        std::size_t in_left = std::min(rest.size(), room.size());
        std::size_t out_left = room.size();
        ::iconv(handle_, &in, &in_left, &out, &out_left);
        if (in == rest.data()) {
            return std::nullopt;
        }
        rest.remove_prefix(in - rest.data());
        return std::string_view(room.data(), out);
    }

private:
    iconv_t handle_;
};

std::shared_ptr<const MappedFile> recoded(std::string_view bytes, const std::string& encoding,
                                          const OpenContext& context) {
    Recoder recoder(encoding);
    const Descriptor file = temporary_file();
    std::vector<char> room(piece_bytes);
    for (std::string_view rest = bytes; !rest.empty();) {
        throw_if_stopped(context.stop);
        const char* start = rest.data();
        const auto piece = recoder.next(rest, room);
        if (!piece) {
            fail("byte {} is not {} text; name its encoding with --encoding", start - bytes.data(), encoding);
        }
        append(file, *piece);
        release_mapped(start, rest.data() - start);
    }
    return std::make_shared<MappedFile>(file);
}

bool has_utf16_mark(std::string_view head) {
    return head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff");
}

}  // namespace

void release_mapped(const void* start, std::size_t size) noexcept {
    static const auto page_size = static_cast<std::uintptr_t>(::sysconf(_SC_PAGESIZE));
    const std::size_t into_page = reinterpret_cast<std::uintptr_t>(start) % page_size;
    ::madvise(static_cast<char*>(const_cast<void*>(start)) - into_page, size + into_page, MADV_DONTNEED);
}

bool is_gzip(std::string_view head) noexcept {
    return head.starts_with("\x1f\x8b");
}

std::string inflated_head(std::string_view gzip) {
    std::array<char, head_bytes> room{};
    try {
        return std::string(Inflater(gzip).next(room));
    } catch (const Error&) {
        return {};
    }
}

std::shared_ptr<const MappedFile> map_inflated(const std::filesystem::path& path,
                                               const OpenContext& context) {
    auto packed = std::make_shared<const MappedFile>(path);
    const std::string_view bytes = packed->text();
    if (!is_gzip(bytes)) {
        return packed;
    }
    const Descriptor file = temporary_file();
    std::vector<char> room(piece_bytes);
    for (Inflater inflater(bytes); !inflater.done();) {
        throw_if_stopped(context.stop);
        const char* start = inflater.rest().data();
        append(file, inflater.next(room));
        release_mapped(start, inflater.rest().data() - start);
        context.progress(0.5 * static_cast<double>(start - bytes.data()) / static_cast<double>(bytes.size()));
    }
    return std::make_shared<MappedFile>(file);
}

bool looks_like_text(std::string_view head) noexcept {
    head = head.substr(0, head_bytes);
    // Exports leave the odd NUL or colour code; a tenth of random bytes are control characters.
    const auto controls = std::ranges::count_if(head, [](unsigned char byte) {
        return byte < ' ' && (byte < '\t' || byte > '\r') && byte != '\x1b';
    });
    return has_utf16_mark(head) ||
           (static_cast<std::size_t>(controls) <= head.size() / 32 && !head.starts_with("%PDF"));
}

Input::Input(const std::filesystem::path& path, const std::string& encoding, const OpenContext& context)
    : file(map_inflated(path, context)), converted(is_gzip(MappedFile(path).text())) {
    if (!encoding.empty() || has_utf16_mark(file->text())) {
        file = recoded(file->text(), encoding.empty() ? "UTF-16" : encoding, context);
        converted = true;
    }
    text = file->text();
    if (text.starts_with("\xef\xbb\xbf")) {
        text.remove_prefix(3);
    }
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        fail("it is empty");
    }
    if (!looks_like_text(text)) {
        fail("it holds binary data of no known format; if it is text after all, name its --encoding");
    }
}

bool is_utf8(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return true;
    }
    thread_local Recoder recoder("UTF-8");
    std::array<char, 256> room;
    while (!text.empty() && recoder.next(text, room)) {
    }
    return text.empty();
}

}  // namespace terascope::transport::text
