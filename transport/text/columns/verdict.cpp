#include "transport/text/columns/verdict.hpp"

#include <fmt/core.h>

namespace terascope::transport::text {
namespace {

/// Two conventions, the forms that prove each, and the forms that fit both.
struct Dilemma {
    std::array<Reading, 2> readings;
    std::array<Form, 2> proofs;
    Forms unsure;
    std::array<std::string_view, 2> option_values;
    std::array<std::string_view, 2> names;
    std::string_view question;
};

constexpr Dilemma decimal_mark{{Reading::point, Reading::comma},
                               {Form::point, Form::comma},
                               forms(Form::point_unsure, Form::comma_unsure),
                               {".", ","},
                               {"a number with a decimal point", "a number with a decimal comma"},
                               "which could be a fraction or thousands; add --decimal . or --decimal ,"};

constexpr Dilemma date_order{{Reading::day_first, Reading::month_first},
                             {Form::day_first, Form::month_first},
                             forms(Form::date_unsure),
                             {"dmy", "mdy"},
                             {"a date with the day first", "a date with the month first"},
                             "a date whose day or month could come first; add --date-order dmy or "
                             "--date-order mdy"};

/// As one word of a shell's command line.
std::string as_argument(std::string_view text) {
    const std::string shown = excerpt(text);
    const std::string inner = shown.substr(1, shown.size() - 2);
    const bool plain = std::ranges::all_of(inner, [](char letter) {
        return is_digit(letter) || (lower(letter) >= 'a' && lower(letter) <= 'z') || letter == '_' ||
               letter == '/';
    });
    if (plain || inner.find('\'') != npos) {
        return plain ? inner : shown;
    }
    return '\'' + inner + '\'';
}

/// The forms of the kind of value that most cells have, or none if most are words.
Forms prevailing(const Tally& tally) {
    for (const Forms kind : {number_forms, date_forms, forms(Form::logical)}) {
        if (2 * tally.count(kind) > tally.count(~missing_forms)) {
            return kind;
        }
    }
    return 0;
}

class ColumnJudge {
public:
    ColumnJudge(const ColumnPlan& plan, const Tally& tally, const ReadOptions& options, Forms file_forms,
                std::function<std::string(const char*)> cell_in)
        : plan_(plan),
          tally_(tally),
          options_(options),
          file_forms_(file_forms),
          cell_in_(std::move(cell_in)) {}

    Verdict judge() {
        verdict_.reading = plan_.reading ? declared_reading() : inferred_reading();
        if (const std::uint64_t gaps = tally_.count(forms(Form::gap)); gaps != 0 && !plan_.reading) {
            const std::string spelling = example(forms(Form::gap));
            if (verdict_.reading != Reading::text) {
                note(Note::Topic::masked,
                     fmt::format("{} such as {} read as missing", counted(gaps, "cell"), excerpt(spelling)));
            } else {
                note(Note::Topic::read,
                     fmt::format("{} is kept as text; if it means missing, add --missing {}",
                                 excerpt(spelling), as_argument(spelling)));
            }
        }
        return std::move(verdict_);
    }

private:
    [[nodiscard]] bool has(Forms set) const { return tally_.count(set) != 0; }
    [[nodiscard]] std::string example(Forms set) const { return cell_in_(tally_.first_row(set)); }
    void note(Note::Topic topic, std::string text) { verdict_.notes.push_back({topic, {}, std::move(text)}); }

    [[noreturn]] void refuse(Forms set, std::string_view why) const {
        throw Fault(tally_.first_row(set),
                    fmt::format(", column {} holds {}, {}", excerpt(plan_.name), excerpt(example(set)), why));
    }

    void refuse_any(Forms strays, std::string_view wanted) const {
        if (has(strays)) {
            refuse(strays, fmt::format("not {}. To read it as a missing value, add --missing {}; to read the "
                                       "column as text, add --text {}",
                                       wanted, as_argument(example(strays)), as_argument(plan_.name)));
        }
    }

    Reading as_text(std::string why, Note::Topic topic = Note::Topic::read) {
        note(topic, "read as text: " + std::move(why));
        return Reading::text;
    }

    [[nodiscard]] Reading declared_reading() const {
        if (is_number(*plan_.reading)) {
            refuse_any(~(number_forms | missing_forms) | forms(Form::comma, Form::comma_unsure), "a number");
        } else if (is_date(*plan_.reading)) {
            refuse_any(~(date_forms | missing_forms), "a date");
        }
        return *plan_.reading;
    }

    Reading inferred_reading() {
        if (!has(~missing_forms)) {
            return Reading::point;
        }
        const Forms kind = prevailing(tally_);
        const Forms strays = ~(kind | missing_forms);
        const bool fractions = has(marked_forms);
        if (kind == 0 || (kind == forms(Form::logical) && has(strays))) {
            const Forms words = forms(Form::word);
            const bool many_values = 4 * tally_.count(value_forms) >= tally_.count(~missing_forms);
            return many_values && has(words) ? among_words(words) : Reading::text;
        }
        if (kind == number_forms && !fractions && has(forms(Form::code))) {
            return as_text(fmt::format("a number would not keep every digit of {}",
                                       excerpt(example(forms(Form::code)))));
        }
        if (!fractions && are_labels(strays, tally_.count(kind))) {
            return among_words(strays);
        }
        refuse_any(strays, kind == number_forms ? "a number" : "a date");
        if (kind == date_forms) {
            return settle(date_order, options_.date_order);
        }
        return kind == number_forms ? number_reading() : Reading::logical;
    }

    /// Many words among whole numbers make a column of labels; fewer do if they look like labels
    /// themselves, as in chromosomes 1 to 22, X and Y, or seats 11, 12 and 12A.
    [[nodiscard]] bool are_labels(Forms words, std::uint64_t values) const {
        const std::uint64_t count = tally_.count(words);
        if (count <= std::max<std::uint64_t>(1, values / 100)) {
            return false;
        }
        const std::string word = example(words);
        const auto capital = [](char letter) { return lower(letter) != letter; };
        return count > std::max<std::uint64_t>(2, values / 4) ||
               (std::ranges::any_of(word, capital) &&
                (word.size() == 1 || std::ranges::any_of(word, is_digit)));
    }

    Reading among_words(Forms words) {
        const std::string word = example(words);
        return as_text(fmt::format("it holds {} such as {} among its values; if that means missing, add "
                                   "--missing {}",
                                   counted(tally_.count(words), "word"), excerpt(word), as_argument(word)),
                       Note::Topic::suspect);
    }

    Reading number_reading() {
        if (tally_.mixed_symbols ||
            (tally_.symbol == "%" && tally_.with_symbol < tally_.count(number_forms))) {
            return as_text("its numbers do not all have the same currency or per cent sign",
                           Note::Topic::suspect);
        }
        if (has(forms(Form::wide_unsigned)) && tally_.negative && !has(marked_forms | forms(Form::real))) {
            return as_text("no 64-bit integer type holds all its numbers");
        }
        verdict_.units = tally_.symbol;
        const Reading reading = settle(decimal_mark, options_.decimal);
        if (reading == Reading::comma && has(marked_forms)) {
            note(Note::Topic::read, "the decimal mark is a comma");
        } else if (has(forms(Form::comma_unsure))) {
            note(Note::Topic::read, "commas separate thousands");
        }
        return reading;
    }

    [[nodiscard]] Reading settle(const Dilemma& dilemma, std::string_view option) const {
        const auto [first, second] = dilemma.proofs;
        std::size_t side = 0;
        if (!option.empty()) {
            side = option == dilemma.option_values[0] ? 0 : 1;
        } else if (has(forms(first, second))) {
            side = tally_.count(forms(first)) >= tally_.count(forms(second)) ? 0 : 1;
        } else if (is_in(first, file_forms_) != is_in(second, file_forms_)) {
            side = is_in(first, file_forms_) ? 0 : 1;
        } else if (const Forms unsure = dilemma.unsure & ~forms(Form::point_unsure); has(unsure)) {
            refuse(unsure, dilemma.question);  // But with nothing against it, 1.234 is a fraction.
        }
        refuse_any(forms(dilemma.proofs[1 - side]), dilemma.names[side]);
        return dilemma.readings[side];
    }

    const ColumnPlan& plan_;
    const Tally& tally_;
    const ReadOptions& options_;
    Forms file_forms_;
    std::function<std::string(const char*)> cell_in_;
    Verdict verdict_;
};

}  // namespace

std::vector<Verdict> judge_columns(std::span<const ColumnPlan> plans, std::span<const Tally> tallies,
                                   const ReadOptions& options, const CellFinder& find_cell) {
    Forms file_forms = 0;
    for (std::size_t column = 0; column < plans.size(); ++column) {
        file_forms |= plans[column].reading ? 0 : tallies[column].seen() & prevailing(tallies[column]);
    }
    std::vector<Verdict> verdicts;
    for (std::size_t column = 0; column < plans.size(); ++column) {
        const auto cell_in = [&](const char* row) { return find_cell(row, column); };
        verdicts.push_back(ColumnJudge(plans[column], tallies[column], options, file_forms, cell_in).judge());
    }
    return verdicts;
}

}  // namespace terascope::transport::text
