#pragma once

#include "app/desktop/session/runner.hpp"
#include "mining/algorithms/describe.hpp"
#include "tests/programs/programs.hpp"
#include "viz/pane/kinds.hpp"

namespace terascope::test {

/// A pane over a real back end, with a pointer and no window. A brush becomes its selection.
class DrivenPane {
public:
    DrivenPane(std::string_view kind, const mining::Scope& scope, const viz::Suggestion& suggestion)
        : pane_(viz::pane_kind(kind).make()) {
        const auto description = answer<mining::Description>(back_end_, mining::describe_query(scope));
        pane_->set_context({.scope = scope, .table = std::make_shared<transport::Table>(description.table)});
        pane_->on_request = [this](viz::Request request) { last_request = std::move(request); };
        pane_->choose(suggestion);
    }

    /// The pane, once it has all its answers.
    viz::Pane* operator->() {
        runner_.finish(*pane_);
        return pane_.get();
    }
    [[nodiscard]] double fact(const std::string& name) { return (*this)->facts().at(name); }
    [[nodiscard]] viz::Point at(const std::vector<std::string>& place) {
        return (*this)->locate(place).value();
    }

    void click(viz::Point at) { (*this)->handle({.type = viz::Event::Type::click, .at = at, .from = at}); }
    void drag(const std::vector<viz::Point>& path) {
        last_request.reset();
        (*this)->handle({.type = viz::Event::Type::press, .at = path.front(), .from = path.front()});
        for (std::size_t index = 1; index < path.size(); ++index) {
            (*this)->handle(
                {viz::Event::Type::drag, path[index], path.front(), path[index] - path[index - 1]});
        }
        (*this)->handle({.type = viz::Event::Type::release, .at = path.back(), .from = path.front()});
        if (const auto* set = last_request ? std::get_if<viz::SetBrush>(&*last_request) : nullptr) {
            viz::Context context = pane_->context();
            context.selection = set->brush.expression;
            context.brushes = {set->brush};
            pane_->set_context(context);
        }
    }

    [[nodiscard]] viz::Image picture() {
        viz::Image image(static_cast<int>(pane_->size().width), static_cast<int>(pane_->size().height));
        viz::Painter painter(image, 1);
        (*this)->render(painter);
        painter.finish();
        return image;
    }

    std::optional<viz::Request> last_request;

private:
    app::BackEnd back_end_{launch()};
    app::Runner runner_{back_end_};
    std::unique_ptr<viz::Pane> pane_;
};

/// A CSV file of `rows` lines, each made by `line` from its number.
[[nodiscard]] inline mining::Scope csv_scope(const ScratchFolder& folder, std::string header, int rows,
                                             const std::function<std::string(int)>& line) {
    for (int row = 0; row < rows; ++row) {
        header += '\n' + line(row);
    }
    return scope_of(folder.write("rows.csv", header + '\n'));
}

}  // namespace terascope::test
