#include "app/desktop/program/plot.hpp"

#include "app/desktop/session/figure.hpp"
#include "app/desktop/session/suggestion.hpp"
#include "mining/algorithms/describe.hpp"
#include "transport/support/error.hpp"
#include "viz/pane/kinds.hpp"

namespace terascope::app {
namespace {

/// Opens the table that holds the columns asked for, and finds its telling ones.
class PlotSurvey final : public viz::Client {
public:
    explicit PlotSurvey(const PlotOptions& options)
        : suggestion{options.columns, options.color}, options_(options) {}

    viz::Context context;
    viz::Suggestion suggestion;

private:
    void update() override {
        mining::Query query = mining::describe_query(options_.source.scope);
        query.columns = options_.columns;
        for (const std::string& text : {options_.color, options_.selection}) {
            query.columns.insert(query.columns.end(), text.empty() ? 0 : 1, text);
        }
        if (const mining::Description* description = description_.ask(query)) {
            context = {.scope = query.scope,
                       .table = std::make_shared<transport::Table>(description->table),
                       .selection = options_.selection,
                       .theme = options_.dark ? viz::dark_theme : viz::light_theme};
            context.scope.source.table = description->table.name;
            const auto columns = surveyed_columns(description->table);
            if (options_.columns.empty() && !columns.empty() &&
                map_.ask(mining::teramap_query(context.scope, columns, {.bins = 0})) != nullptr) {
                suggestion.ranked = telling_columns(*map_.get());
            }
        }
    }

    const PlotOptions& options_;
    viz::Slot<mining::Description> description_{*this, "description", viz::Partials::none};
    viz::Slot<mining::TeraMap> map_{*this, "correlations", viz::Partials::none};
};

}  // namespace

void plot(const PlotOptions& options) {
    BackEnd back_end(options.source.launch);
    const std::unique_ptr<viz::Pane> pane = viz::pane_kind(options.kind).make();
    Figure figure(options.output, parse_pixels(options.size), options.scale, options.source.scope.source);
    Runner runner(back_end);
    PlotSurvey survey(options);
    runner.finish(survey);

    figure.fit(*pane);
    pane->set_context(survey.context);
    pane->choose(survey.suggestion);
    for (const std::string& setting : options.settings) {
        const auto equals = setting.find('=');
        if (equals == std::string::npos) {
            transport::fail(R"(--set takes NAME=VALUE, not "{}".)", setting);
        }
        pane->set(setting.substr(0, equals), setting.substr(equals + 1));
    }
    runner.finish(*pane);
    figure.write(*pane);
}

}  // namespace terascope::app
