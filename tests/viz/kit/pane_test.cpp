#include "viz/pane/pane.hpp"

#include <gtest/gtest.h>

#include <array>

#include "transport/support/encoding.hpp"
#include "transport/support/error.hpp"
#include "viz/paint/color_map.hpp"
#include "viz/scene/camera.hpp"

namespace terascope::viz {
namespace {

struct Asker final : Client {
    void update() override {
        if (!column.empty()) {
            answer = slot.ask(mining::grid_query({.where = where}, {{column}}, {}));
        }
    }
    void ask(std::string new_column, std::string new_where) {
        column = std::move(new_column);
        where = std::move(new_where);
        invalidate();
        refresh();
    }
    void reply(mining::Reply::State state, std::uint64_t rows) {
        slot.deliver({.state = state, .share = 0.25, .result = transport::encode(mining::Grids{rows})});
        refresh();
    }

    std::string column;
    std::string where;
    const mining::Grids* answer = nullptr;
    Slot<mining::Grids> slot{*this, "grid"};
};

TEST(Slot, KeepsAnOlderResultOnlyForTheSameColumns) {
    Asker asker;
    asker.ask("x", "");
    asker.reply(mining::Reply::State::partial, 5);
    EXPECT_TRUE(asker.pending() && asker.share() == 0.25 && asker.answer->rows == 5);
    asker.reply(mining::Reply::State::done, 20);
    EXPECT_TRUE(!asker.pending() && asker.share() == 1);

    asker.ask("x", "x > 0");
    EXPECT_TRUE(asker.answer == nullptr && asker.slot->rows == 20);
    asker.ask("y", "x > 0");
    EXPECT_FALSE(asker.slot);
    asker.ask("", "");
    EXPECT_FALSE(asker.pending());
}

TEST(Slot, ShowsNoOlderResultOnceItsQueryIsCancelled) {
    Asker asker;
    asker.ask("x", "");
    asker.reply(mining::Reply::State::done, 20);
    asker.ask("x", "x > 0");
    asker.reply(mining::Reply::State::cancelled, 0);
    EXPECT_FALSE(asker.slot || asker.pending());
    asker.slot.retry();
    EXPECT_TRUE(asker.slot.pending());
}

TEST(Settings, CheckTheirValuesAndKeepAwkwardNames) {
    Settings settings({{.name = "bins", .type = Setting::Type::number, .least = 4, .most = 8, .whole = true},
                       {.name = "list", .type = Setting::Type::columns}});
    settings.declare_axis("x", "X");
    for (const auto& [name, value] :
         {std::pair("bins", "9"), {"bins", "4.5"}, {"x-log", "yes"}, {"y", "T"}}) {
        EXPECT_THROW(settings.set(name, value), transport::Error) << name << value;
    }
    settings.set("x-limits", "0:1");
    settings.set("x", "T");
    EXPECT_EQ(settings.text("x-limits"), "");

    const std::vector<std::string> names{"deaths, all forms", "atan2(y, x)", "rate (per 100", "a `b`, c",
                                         "T"};
    settings.set("list", list_text(names));
    EXPECT_EQ(settings.list("list"), names);
}

TEST(Camera, ZoomsAboutThePointer) {
    const Rect viewport{10, 20, 400, 300};
    const std::array<Vector, 2> fit{{{0, 0, 0}, {2, 1, 1}}};
    Camera camera{40, 25};
    const Vector place = Projection::of(camera, {}, viewport, fit).place({100, 70});
    ASSERT_TRUE(camera.handle({.type = Event::Type::wheel, .at = {100, 70}, .wheel = 3}, viewport, {}));
    EXPECT_LT((Projection::of(Camera::parse(camera.text(), {}), {}, viewport, fit)(place) - Point{100, 70})
                  .length(),
              0.01);
    EXPECT_EQ(Camera::parse("1 2 nonsense", {}), Camera{});
}

TEST(ColorMap, RisesInLightnessAllTheWay) {
    for (const char* name : {"viridis", "magma", "grey"}) {
        double before = -1;
        for (int step = 0; step <= 32; ++step) {
            const Color color = color_map(name)(step / 32.0);
            const double light = 0.2126 * std::pow(color.red, 2.2) + 0.7152 * std::pow(color.green, 2.2) +
                                 0.0722 * std::pow(color.blue, 2.2);
            EXPECT_GT(light, before) << name << step;
            before = light;
        }
    }
}

TEST(Painter, ShowsMarkupAndBrokenBytesAsText) {
    EXPECT_GT(measure("<b>x</b>", {}).width, 4 * measure("x", {}).width);
    EXPECT_GT(measure("a\xff", {}).width, measure("a", {}).width);
}

}  // namespace
}  // namespace terascope::viz
