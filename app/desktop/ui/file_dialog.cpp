#include "app/desktop/ui/file_dialog.hpp"

#include <memory>

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"

namespace terascope::app {
namespace {

namespace fs = std::filesystem;

struct FolderEntry {
    bool is_file = false;
    std::string order;
    std::string name;
    std::uintmax_t bytes = 0;

    auto operator<=>(const FolderEntry&) const = default;
};

std::vector<FolderEntry> entries_of(const fs::path& folder) {
    std::vector<FolderEntry> entries;
    std::error_code problem;
    for (fs::directory_iterator at(folder, problem); !problem && at != fs::directory_iterator();
         at.increment(problem)) {
        std::error_code unreadable;
        if (const std::string name = at->path().filename(); !name.starts_with('.')) {
            const std::uintmax_t bytes = at->file_size(unreadable);
            entries.push_back({!at->is_directory(unreadable), folded(name), name,
                               bytes == static_cast<std::uintmax_t>(-1) ? 0 : bytes});
        }
    }
    std::ranges::sort(entries);
    return entries;
}

class FileChooser : public std::enable_shared_from_this<FileChooser> {
public:
    FileChooser(Ui& ui, FileDialog dialog) : ui_(ui), dialog_(std::move(dialog)) { enter(dialog_.folder); }

    void paint() {
        const auto self = shared_from_this();
        Rect room =
            dialog(ui_, dialog_.title, {720, 420}, saving() ? "Save" : "Open", [self] { self->accept(); });
        if (dialog_.extra) {
            paint_line(room, *dialog_.extra, dialog_.extra->value);
        }
        paint_line(room,
                   {.name = "Name",
                    .placeholder =
                        saving() ? "" : "A file, or a pattern such as *.nc; empty opens the whole folder"},
                   dialog_.name);
        room.cut_bottom(6);
        if (!dialog_.recent.empty()) {
            paint_recent(room.cut_left(200));
            room.cut_left(12);
        }
        Rect top = room.cut_top(control_height + 2);
        button(ui_, top.cut_left(top.height),
               {.name = "parent",
                .icon = Icon::up,
                .tip = "The folder above",
                .action = [self] { self->enter(self->dialog_.folder.parent_path()); },
                .look = Button::Look::framed});
        top.cut_left(6);
        text_field(ui_, top,
                   {.name = "folder", .value = dialog_.folder, .enter = [self](const std::string& text) {
                        self->enter(text);
                    }});
        room.cut_top(6);
        ui_.painter().outline(room, {ui_.theme().grid}, control_radius);
        scrolling_list(ui_, room.inset(3, 3), "files", entries_.size(), 25,
                       [this](std::size_t row, Rect rect) { paint_entry(entries_[row], rect); });
    }

private:
    [[nodiscard]] bool saving() const { return !dialog_.endings.empty(); }

    void paint_line(Rect& room, Field field, std::string& value) {
        const auto self = shared_from_this();
        Rect line = room.cut_bottom(34).inset(0, 3);
        ui_.painter().text_in(line.cut_left(56), field.name, plain_text(ui_));
        if (&value == &dialog_.name && dialog_.endings.size() > 1) {
            segments(ui_, line.cut_right(segments_width(dialog_.endings)), "format", dialog_.endings,
                     fs::path(value).extension(), {}, [self](const std::string& ending) {
                         self->dialog_.name = fs::path(self->dialog_.name).replace_extension(ending);
                     });
            line.cut_right(8);
        }
        field.value = value;
        field.change = [self, &value](const std::string& text) { value = text; };
        field.enter = [self](const std::string&) { self->accept(); };
        text_field(ui_, line, field);
    }

    void paint_recent(Rect room) {
        ui_.painter().text_in(room.cut_top(control_height + 6).inset(8, 0), "Recent", small_text(ui_));
        scrolling_list(ui_, room, "recent", dialog_.recent.size(), 26, [this](std::size_t row, Rect rect) {
            const fs::path path = dialog_.recent[row];
            list_row(ui_, rect, "recent/" + path.filename().string(), path,
                     [self = shared_from_this(), path] { self->finish(path); });
            ui_.painter().text_in(rect.inset(8, 0), path.filename().string(), plain_text(ui_));
        });
    }

    void paint_entry(const FolderEntry& entry, Rect rect) {
        const auto self = shared_from_this();
        list_row(ui_, rect, entry.name, {}, {}, entry.name == dialog_.name);
        ui_.add({entry.name, rect, {}, [self, entry](const Event& event) {
                     if (event.type == Event::Type::click) {
                         entry.is_file ? void(self->dialog_.name = entry.name)
                                       : self->enter(self->dialog_.folder / entry.name);
                     } else if (event.type == Event::Type::double_click && self->dialog_.name == entry.name) {
                         self->accept();
                     }
                 }});
        draw_icon(ui_.painter(), entry.is_file ? Icon::file : Icon::folder, rect.cut_left(30).centre(),
                  entry.is_file ? ui_.theme().line : ui_.theme().accent);
        ui_.painter().text_in(rect.cut_right(84).inset(8, 0),
                              entry.is_file ? transport::size_in_words(entry.bytes) : "",
                              small_text(ui_, Align::end));
        ui_.painter().text_in(rect, entry.name, plain_text(ui_));
    }

    void enter(const fs::path& folder) {
        std::error_code problem;
        const fs::path found = fs::canonical(folder.empty() ? "." : folder, problem);
        if (problem || !fs::is_directory(found, problem)) {
            transport::fail("There is no folder {}.", folder.string());
        }
        dialog_.folder = found;
        dialog_.name = saving() ? dialog_.name : "";
        entries_ = entries_of(found);
        ui_.scroll("files") = 0;
        ui_.focus("Name");
    }

    void accept() {
        fs::path path = dialog_.name.empty() ? dialog_.folder : dialog_.folder / dialog_.name;
        std::error_code problem;
        if (fs::is_directory(path, problem) && (saving() || !dialog_.name.empty())) {
            dialog_.name.clear();
            enter(path);
            return;
        }
        if (saving() && !path.has_extension()) {
            path += dialog_.endings.front();
        }
        if (saving() && fs::exists(path, problem)) {
            open_question(ui_, "Replace the file?", path.string() + " exists already.", "Replace",
                          [self = shared_from_this(), path] { self->finish(path); });
        } else {
            finish(path);
        }
    }

    void finish(const fs::path& path) {
        dialog_.accept(path, dialog_.extra ? dialog_.extra->value : "");
        ui_.close();
    }

    Ui& ui_;
    FileDialog dialog_;
    std::vector<FolderEntry> entries_;
};

}  // namespace

void open_file_dialog(Ui& ui, FileDialog dialog) {
    const auto chooser = std::make_shared<FileChooser>(ui, std::move(dialog));
    ui.open([chooser](Ui&) { chooser->paint(); });
}

}  // namespace terascope::app
