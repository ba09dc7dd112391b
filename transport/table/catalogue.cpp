#include "transport/table/catalogue.hpp"

#include <algorithm>

#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

class OpenCatalogue final : public Catalogue {
public:
    explicit OpenCatalogue(std::vector<std::shared_ptr<const Source>> sources)
        : sources_(std::move(sources)) {
        for (const auto& source : sources_) {
            tables_.push_back(source->table());
        }
    }

    [[nodiscard]] const std::vector<Table>& tables() const override { return tables_; }

    [[nodiscard]] std::shared_ptr<const Source> open(const std::string& name,
                                                     BlockOrder /*order*/) const override {
        return sources_[index_of(name)];
    }

private:
    std::vector<std::shared_ptr<const Source>> sources_;
    std::vector<Table> tables_;
};

}  // namespace

std::string Catalogue::table_for(std::span<const std::string> columns) const {
    const Table* best = nullptr;
    for (const Table& table : tables()) {
        const bool holds_all = !columns.empty() && std::ranges::all_of(columns, [&](const std::string& name) {
            return table.find(name).has_value();
        });
        if (holds_all &&
            (best == nullptr || (!best->grid.empty() && !table.grid.empty() && table.rows < best->rows))) {
            best = &table;
        }
    }
    return (best != nullptr ? *best : tables().front()).name;
}

std::size_t Catalogue::index_of(const std::string& name) const {
    const auto found = std::ranges::find(tables(), name, &Table::name);
    if (found == tables().end()) {
        std::string names;
        for (const Table& table : tables()) {
            names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", table.name);
        }
        fail("There is no table \"{}\"; --table takes {}.", name, names);
    }
    return found - tables().begin();
}

std::shared_ptr<const Catalogue> catalogue_of(std::vector<std::shared_ptr<const Source>> sources) {
    return std::make_shared<OpenCatalogue>(std::move(sources));
}

}  // namespace terascope::transport
