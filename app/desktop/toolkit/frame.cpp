#include "app/desktop/toolkit/frame.hpp"

#include <FL/Fl.H>
#include <FL/fl_draw.H>

#include <FL/Fl_Double_Window.H>
#include <FL/Fl_Input.H>
#include <FL/Fl_RGB_Image.H>

#include "app/desktop/toolkit/x11.hpp"
#include "transport/support/error.hpp"

namespace terascope::app {
namespace {

constexpr std::array<std::pair<int, std::string_view>, 15> key_names{{{FL_Enter, "enter"},
                                                                      {FL_KP_Enter, "enter"},
                                                                      {FL_Escape, "escape"},
                                                                      {FL_Tab, "tab"},
                                                                      {FL_Left, "left"},
                                                                      {FL_Right, "right"},
                                                                      {FL_Up, "up"},
                                                                      {FL_Down, "down"},
                                                                      {FL_Page_Up, "page-up"},
                                                                      {FL_Page_Down, "page-down"},
                                                                      {FL_Home, "home"},
                                                                      {FL_End, "end"},
                                                                      {FL_Delete, "delete"},
                                                                      {FL_F + 1, "f1"},
                                                                      {FL_F + 5, "f5"}}};

constexpr std::array<std::pair<int, Event::Type>, 7> pointer_events{{{FL_MOVE, Event::Type::move},
                                                                     {FL_ENTER, Event::Type::move},
                                                                     {FL_LEAVE, Event::Type::leave},
                                                                     {FL_PUSH, Event::Type::press},
                                                                     {FL_DRAG, Event::Type::drag},
                                                                     {FL_RELEASE, Event::Type::release},
                                                                     {FL_MOUSEWHEEL, Event::Type::wheel}}};

Event current_event(Event::Type type, double scale) {
    Event event{.type = type,
                .at = {Fl::event_x() / scale, Fl::event_y() / scale},
                .button = type == Event::Type::press
                              ? static_cast<Event::Button>(std::clamp(Fl::event_button(), 1, 3) - 1)
                              : Event::Button::left,
                .wheel = type == Event::Type::wheel ? -1.0 * (Fl::event_dy() + Fl::event_dx()) : 0,
                .shift = Fl::event_shift() != 0 || (type == Event::Type::wheel && Fl::event_dx() != 0),
                .control = Fl::event_ctrl() != 0};
    if (type == Event::Type::key) {
        const auto* named =
            std::ranges::find(key_names, Fl::event_key(), &decltype(key_names)::value_type::first);
        event.key = event.control && Fl::event_key() < 127
                        ? std::string(1, static_cast<char>(Fl::event_key()))
                        : Fl::event_text();
        event.key = named != key_names.end() ? named->second : event.key;
    }
    return event;
}

Fl_Color toolkit_color(viz::Color color) {
    return std::max<Fl_Color>(color.pixel() << 8U, FL_BLACK);
}

}  // namespace

/// The one text editor, which lies over whichever field is being edited.
class Editor final : public Fl_Input {
public:
    explicit Editor(std::function<bool(const Event&)> on_key)
        : Fl_Input(0, 0, 1, 1), on_key_(std::move(on_key)) {
        box(FL_FLAT_BOX);
        textfont(FL_FREE_FONT);
        when(FL_WHEN_CHANGED);
        hide();
    }

    int handle(int type) override {
        if (type == FL_KEYBOARD) {
            const Event event = current_event(Event::Type::key, 1);
            if (event.key == "enter" || event.key == "escape" || event.key == "tab" || event.key == "up" ||
                event.key == "down") {
                on_key_(event);
                return 1;
            }
        }
        return Fl_Input::handle(type);
    }

private:
    std::function<bool(const Event&)> on_key_;
};

class Frame::Canvas final : public Fl_Double_Window {
public:
    Canvas(Desk& shown, double pixels_per_point)
        : Fl_Double_Window(1, 1),
          desk(shown),
          scale(pixels_per_point),
          editor_([this](const Event& event) { return key(event); }) {
        end();
        editor_.callback([](Fl_Widget*, void* self) { static_cast<Canvas*>(self)->edited(); }, this);
        callback([](Fl_Widget*, void* self) { static_cast<Canvas*>(self)->desk.quitting = true; }, this);
        xclass("terascope");
    }

    int handle(int type) override {
        const auto* pointing =
            std::ranges::find(pointer_events, type, &decltype(pointer_events)::value_type::first);
        if (pointing != pointer_events.end()) {
            if (type == FL_PUSH && editor_.visible() != 0 && Fl::event_inside(&editor_) != 0) {
                return Fl_Double_Window::handle(type);
            }
            if (type == FL_PUSH || type == FL_MOUSEWHEEL) {
                bring_up_to_date();  // A click is meant for what the one before it opened.
            }
            desk.point(current_event(pointing->second, scale), Fl::event_clicks() % 2 == 1);
            stale = true;
            return 1;
        }
        if (type == FL_KEYBOARD || type == FL_SHORTCUT) {
            key(current_event(Event::Type::key, scale));
            return 1;  // Or Escape would close the window.
        }
        if (type == FL_PASTE && editor_.visible() == 0) {
            return 1;
        }
        return Fl_Double_Window::handle(type);
    }

    void resize(int left, int top, int width, int height) override {
        stale = stale || width != w() || height != h();
        Fl_Double_Window::resize(left, top, width, height);
    }

    void bring_up_to_date() {
        if (!std::exchange(stale, false)) {
            return;
        }
        if (picture.width != w() || picture.height != h()) {
            picture = viz::Image(w(), h());
        }
        viz::Painter painter(picture, scale);
        desk.paint(painter, {w() / scale, h() / scale}, scale);
        place_editor();
        constexpr std::array shapes{FL_CURSOR_DEFAULT, FL_CURSOR_INSERT, FL_CURSOR_WE, FL_CURSOR_NS};
        const Target* target = desk.ui.hovered();
        if (const Pointer shape = target != nullptr ? target->pointer : Pointer::arrow;
            std::exchange(pointer_, shape) != shape) {
            cursor(shapes.at(static_cast<std::size_t>(shape)));
        }
        const std::string title = desk.title().empty() ? "TeraScope" : desk.title() + " – TeraScope";
        if (label() == nullptr || title != label()) {
            copy_label(title.c_str());
        }
        redraw();
    }

    Desk& desk;
    double scale;
    bool stale = true;
    viz::Image picture;
    Clock::time_point rested;  ///< Replies wait until then, which leaves the back end its share of the cores.

private:
    void draw() override {
        if ((damage() & ~FL_DAMAGE_CHILD) != 0) {
            put_image(picture);
        }
        draw_child(editor_);
    }

    bool key(const Event& event) {
        const bool taken = desk.key(event);
        stale = true;
        bring_up_to_date();  // The next key may be for a field that this one opened.
        stale = true;
        return taken;
    }

    void edited() {
        desk.ui.edited(editor_.value());
        stale = true;
    }

    void place_editor() {
        const auto& editing = desk.ui.editing();
        if (!editing) {
            editor_.hide();
            return;
        }
        const Rect rect = editing->rect.inset(6, 3);
        const auto pixels = [this](double points) { return static_cast<int>(std::lround(points * scale)); };
        const viz::Theme& theme = desk.bench.theme();
        editor_.resize(pixels(rect.x), pixels(rect.y), pixels(rect.width), pixels(rect.height));
        editor_.textsize(pixels(ui_text_size));
        editor_.color(toolkit_color(theme.background),
                      toolkit_color(mix(theme.background, theme.accent, 0.3)));
        editor_.textcolor(toolkit_color(theme.text));
        editor_.cursor_color(toolkit_color(theme.accent));
        if (std::exchange(serial_, editing->serial) != editing->serial) {
            editor_.value(editing->text.c_str());
            editor_.position(editor_.size(), 0);
            editor_.show();
            Fl::focus(&editor_);
        }
    }

    Editor editor_;
    std::uint64_t serial_ = 0;
    Pointer pointer_ = Pointer::arrow;
};

std::function<void()> prepare_toolkit() {
    Fl::lock();
    return [] { Fl::awake(); };
}

Frame::Frame(Desk& desk, double scale) {
    Fl::visual(FL_DOUBLE | FL_RGB);
    Fl::set_font(FL_FREE_FONT, " Inter");
    scale = scale > 0 ? scale : display_scale();
    canvas_ = std::make_unique<Canvas>(desk, scale);
    desk.copy_text = [](const std::string& text) { Fl::copy(text.data(), static_cast<int>(text.size()), 1); };
    resize({std::min(1480.0, Fl::w() / scale * 0.94), std::min(920.0, Fl::h() / scale * 0.92)}, scale);

    constexpr int side = 64;
    viz::Image icon(side, side);
    viz::Painter painter(icon, side / 18.0);
    painter.fill({0, 0, 18, 18}, viz::light_theme.accent);
    draw_icon(painter, Icon::logo, {9, 9}, viz::light_theme.background);
    std::vector<uchar> bytes;
    for (const std::uint32_t pixel : icon.pixels) {
        bytes.insert(bytes.end(), {static_cast<uchar>(pixel >> 16U), static_cast<uchar>(pixel >> 8U),
                                   static_cast<uchar>(pixel)});
    }
    const Fl_RGB_Image image(bytes.data(), side, side);
    canvas_->icon(&image);
    canvas_->show();
}

Frame::~Frame() = default;

void Frame::resize(viz::Size size, double scale) {
    canvas_->scale = scale;
    canvas_->size_range(static_cast<int>(640 * scale), static_cast<int>(400 * scale));
    canvas_->size(static_cast<int>(size.width * scale), static_cast<int>(size.height * scale));
    invalidate();
}

void Frame::invalidate() {
    canvas_->stale = true;
}

bool Frame::painted() const {
    return !canvas_->stale && canvas_->damage() == 0;
}

void Frame::step(double seconds) {
    Canvas& canvas = *canvas_;
    const auto until = [](Clock::time_point moment) {
        return std::max(0.0, std::chrono::duration<double>(moment - Clock::now()).count());
    };
    if (const auto timer = canvas.desk.next_timer()) {
        seconds = std::min(seconds, until(*timer));
    }
    Fl::wait(canvas.stale ? 0 : seconds);
    while (!canvas.stale && until(canvas.rested) > 0) {
        Fl::wait(until(canvas.rested));
    }
    const Clock::time_point start = Clock::now();
    canvas.stale = canvas.desk.tick() || canvas.stale;
    if (canvas.stale) {
        canvas.bring_up_to_date();
        canvas.stale = canvas.desk.tick();  // Panes that have just learnt their size ask now.
        Fl::flush();
        canvas.rested =
            Clock::now() + std::min<Clock::duration>(Clock::now() - start, std::chrono::milliseconds(80));
    }
}

void Frame::run() {
    while (!canvas_->desk.quitting) {
        step(60);
    }
}

void Frame::send(const Event& event, bool second_click) {
    Fl::e_state = (event.shift ? FL_SHIFT : 0) | (event.control ? FL_CTRL : 0);
    if (event.type == Event::Type::key) {
        const auto* named = std::ranges::find(key_names, event.key, &decltype(key_names)::value_type::second);
        if (named == key_names.end() && event.key.size() != 1) {
            transport::fail(R"(There is no key "{}".)", event.key);
        }
        static std::string text;  // FLTK keeps pointing at it.
        text = named == key_names.end() && !event.control ? event.key : "";
        Fl::e_keysym = named == key_names.end() ? event.key.front() : named->first;
        Fl::e_text = text.data();
        Fl::e_length = static_cast<int>(text.size());
        Fl::handle(FL_KEYBOARD, canvas_.get());
        return;
    }
    Fl::e_x = Fl::e_x_root = static_cast<int>(std::lround(event.at.x * canvas_->scale));
    Fl::e_y = Fl::e_y_root = static_cast<int>(std::lround(event.at.y * canvas_->scale));
    Fl::e_keysym = FL_Button + 1 + static_cast<int>(event.button);
    Fl::e_clicks = second_click ? 1 : 0;
    Fl::e_dx = 0;
    Fl::e_dy = -static_cast<int>(event.wheel);
    Fl::handle(
        std::ranges::find(pointer_events, event.type, &decltype(pointer_events)::value_type::second)->first,
        canvas_.get());
}

void Frame::type(const std::string& text) {
    for (const char letter : text) {
        send({.type = Event::Type::key, .key = {letter}});
    }
}

viz::Image Frame::capture(Rect rect) {
    const auto pixels = [this](double points) {
        return static_cast<int>(std::lround(points * canvas_->scale));
    };
    canvas_->wait_for_expose();
    Fl::flush();
    return read_window(*canvas_, pixels(rect.x), pixels(rect.y), pixels(rect.width), pixels(rect.height));
}

}  // namespace terascope::app
