#include "transport/fits/fits.hpp"

#include <map>

#include "transport/fits/table_source.hpp"
#include "transport/support/error.hpp"
#include "transport/text/cells/input.hpp"
#include "transport/text/cells/strings.hpp"

namespace terascope::transport {
namespace {

class FitsCatalogue final : public Catalogue {
public:
    void add(std::size_t number, std::shared_ptr<const Source> source) {
        numbers_.push_back(std::to_string(number));
        tables_.push_back(source->table());
        sources_.push_back(std::move(source));
    }

    [[nodiscard]] const std::vector<Table>& tables() const override { return tables_; }

    [[nodiscard]] std::shared_ptr<const Source> open(const std::string& name,
                                                     BlockOrder /*order*/) const override {
        for (std::size_t index = 0; index < tables_.size(); ++index) {
            if (name == numbers_[index] ||
                std::ranges::equal(name, tables_[index].name, {}, text::lower, text::lower)) {
                return sources_[index];
            }
        }
        return sources_[index_of(name)];
    }

private:
    std::vector<std::string> numbers_;
    std::vector<Table> tables_;
    std::vector<std::shared_ptr<const Source>> sources_;
};

/// Each unit's EXTNAME, or its number where that would not tell it from the others.
std::vector<std::string> unit_names(std::span<const fits::Unit> units) {
    const auto folded = [](const fits::Unit& unit) {
        std::string name = unit.keyword("EXTNAME");
        std::ranges::transform(name, name.begin(), text::lower);
        return name;
    };
    std::map<std::string, std::size_t> uses;
    for (const fits::Unit& unit : units) {
        ++uses[folded(unit)];
    }
    std::vector<std::string> names;
    for (const fits::Unit& unit : units) {
        const bool distinct = uses[folded(unit)] == 1 && !std::ranges::all_of(folded(unit), text::is_digit);
        names.push_back(distinct ? unit.keyword("EXTNAME") : std::to_string(names.size()));
    }
    return names;
}

}  // namespace

bool is_fits(std::string_view bytes) {
    constexpr std::string_view start = "SIMPLE  =";
    return bytes.starts_with(start) ||
           (text::is_gzip(bytes) && text::inflated_head(bytes).starts_with(start));
}

std::shared_ptr<const Catalogue> open_fits(const std::filesystem::path& path, const ReadOptions& /*options*/,
                                           const OpenContext& context) {
    const auto file = text::map_inflated(path, context);
    const std::vector<fits::Unit> units = fits::read_units(file->text());
    const std::vector<std::string> names = unit_names(units);
    std::vector<std::pair<std::size_t, fits::Extension>> extensions;
    std::size_t images = 0;
    std::string why_none = "it is a FITS file with no table; images are not read";
    for (std::size_t number = 0; number < units.size(); ++number) {
        const fits::Unit& unit = units[number];
        if (unit.type == fits::Unit::Type::image) {
            // "FITS-plus" keeps a description of its table as the primary array.
            images += unit.keyword("NAXIS") != "0" && unit.keyword("VOTMETA") != "T" ? 1 : 0;
        } else if (fits::Extension extension = fits::extension_of(unit); !extension.fields.empty()) {
            extension.table.name = names[number];
            extensions.emplace_back(number, std::move(extension));
        } else {
            why_none = "its FITS tables have no column of single values or short vectors";
        }
    }
    if (extensions.empty()) {
        throw Error(why_none);
    }
    const auto richest = std::ranges::max_element(extensions, {}, [](const auto& entry) {
        return entry.second.table.rows * entry.second.fields.size();
    });
    std::rotate(extensions.begin(), richest, richest + 1);
    auto catalogue = std::make_shared<FitsCatalogue>();
    for (auto& [number, extension] : extensions) {
        if (images != 0) {
            extension.table.notes.push_back(
                {Note::Topic::left_out, text::counted(images, "image"), "only tables are read"});
        }
        catalogue->add(number, fits::table_source(std::move(extension), file, path, context));
    }
    return catalogue;
}

}  // namespace terascope::transport
