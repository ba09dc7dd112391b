#include "transport/hdf5/datasets.hpp"

#include <algorithm>

#include "transport/hdf5/members.hpp"
#include "transport/hdf5/storage.hpp"
#include "transport/support/error.hpp"
#include "transport/table/calendar.hpp"

namespace terascope::transport {
namespace {

ArrayField free_text_field(const std::shared_ptr<const Hdf5Storage>& storage, const Shape& shape,
                           const Hdf5Member& member) {
    const auto texts = [storage, type = member.memory_type, offset = member.memory_offset,
                        size = H5Tget_size(member.memory_type)](const Box& box, const TextSink& sink) {
        storage->with_elements(box, type, [&](const std::byte* elements) {
            for (std::size_t cell = 0, cells = box.cells(); cell < cells; ++cell) {
                const char* text = nullptr;
                std::memcpy(&text, elements + cell * size + offset, sizeof text);
                sink(text != nullptr ? text : "");
            }
        });
    };
    return text_field(shape, storage->chunk(), texts);
}

void attach_values(Variable& variable, const Hdf5Member& member, const std::shared_ptr<const Array>& array,
                   std::size_t offset, const Shape& shape) {
    using enum Hdf5Member::Form;
    variable.decoding = member.decoding;
    variable.column.type = member.decoding.stored;
    variable.field = number_field(array, offset, member.decoding);
    if (member.form == half_float) {
        variable.field = half_float_field(variable.field);
        variable.decoding = {.stored = variable.column.type = ValueType::float32};
    } else if (member.form == logical) {
        variable.column.kind = Kind::logical;
    } else if (member.form == labelled) {
        Labels labels = member.labels;
        for (const long double fill : variable.attributes.numbers("_FillValue")) {
            std::erase_if(labels,
                          [&](const auto& label) { return static_cast<long double>(label.first) == fill; });
        }
        set_categories(variable, labelled_field(variable.field, [labels] { return labels; }));
    } else if (member.form == fixed_text && member.size == 1) {
        variable.characters = true;
    } else if (member.form == fixed_text) {
        const auto texts = [array, part = ByteRange{offset, member.size}](const Box& box,
                                                                          const TextSink& sink) {
            split_padded(array->read(box, part), box.cells(), sink);
        };
        set_categories(variable, text_field(shape, array->chunk(), texts));
    }
}

/// Outside NetCDF a dataset's fill value need not mean missing, so the user is asked.
void note_fill_value(hid_t dataset, Variable& variable) {
    const Hdf5Handle creation(H5Dget_create_plist(dataset));
    H5D_fill_value_t state = H5D_FILL_VALUE_UNDEFINED;
    double fill = 0;
    if (H5Pfill_value_defined(creation, &state) >= 0 && state == H5D_FILL_VALUE_USER_DEFINED &&
        H5Pget_fill_value(creation, H5T_NATIVE_DOUBLE, &fill) >= 0 && std::abs(fill) > 0) {
        variable.note(
            Note::Topic::suspect,
            fmt::format("unwritten cells hold {0}, which is read as data; --missing {0} masks it", fill));
    }
}

}  // namespace

std::vector<Variable> variables_in(const Hdf5Node& dataset, const Shape& shape, Grids& grids,
                                   const std::string& group) {
    const auto lock = enter_hdf5();
    const auto storage = std::make_shared<const Hdf5Storage>(dataset, shape);
    const std::string subject =
        dataset.path.substr(std::min(group.size() + (group == "/" ? 0 : 1), dataset.path.size()));
    if (!storage->obstacle().empty()) {
        grids.leave_out(group, subject, storage->obstacle());
        return {};
    }
    const Hdf5Handle handle = dataset.file->object(dataset.path);
    const Hdf5Handle type(H5Tcopy(Hdf5Handle(H5Dget_type(handle))));
    const std::vector<Hdf5Member> members = members_of(type);
    const bool stored = std::ranges::all_of(members, &Hdf5Member::as_stored);
    std::map<hid_t, std::shared_ptr<const Array>> arrays;
    std::vector<Variable> variables;
    for (const Hdf5Member& member : members) {
        if (member.form == Hdf5Member::Form::unsupported) {
            grids.leave_out(group, subject + member.name,
                            "it holds neither numbers nor text, but lists, references or raw bytes");
            continue;
        }
        if (stored && member.offset + member.size > H5Tget_size(type)) {
            fail("it is damaged: a field of \"{}\" lies outside its record", dataset.path);
        }
        Variable& variable = variables.emplace_back();
        variable.column.name = member.name;
        if (!member.name.starts_with('.')) {
            variable.attributes = dataset.attributes;
        }
        if (member.form == Hdf5Member::Form::free_text) {
            set_categories(variable, free_text_field(storage, shape, member));
            continue;
        }
        const Hdf5Handle& wanted = stored ? type : member.memory_type;
        auto& array = arrays[wanted];
        array = array ? array : storage->array(wanted, stored);
        attach_values(variable, member, array, stored ? member.offset : member.memory_offset, shape);
        if (member.name.empty() && variable.column.kind == Kind::number && !variable.characters &&
            dataset.scales.empty() && !shape.empty() && !dataset.attributes.contains("_FillValue") &&
            !dataset.attributes.contains("CLASS")) {
            note_fill_value(handle, variable);
        }
    }
    return variables;
}

std::function<std::string()> first_blob(const Hdf5Node& dataset) {
    const auto lock = enter_hdf5();
    const auto storage = std::make_shared<const Hdf5Storage>(dataset, dataset.shape);
    if (!storage->obstacle().empty() || dataset.shape.size() != 1) {
        fail("\"{}\" cannot be read: {}", dataset.path, storage->obstacle());
    }
    return [storage, type = Hdf5Handle(H5Tvlen_create(H5T_NATIVE_UINT8))] {
        std::string blob;
        storage->with_elements(Box::whole({1}), type, [&](const std::byte* element) {
            hvl_t bytes;
            std::memcpy(&bytes, element, sizeof bytes);
            blob.assign(static_cast<const char*>(bytes.p), bytes.len);
        });
        return blob;
    };
}

void describe_numpy_type(std::string_view type, Variable& variable) {
    const bool date = type.starts_with("datetime64");
    if (!date && !type.starts_with("timedelta64")) {
        return;
    }
    static const std::map<std::string_view, const char*> words{
        {"ns", "nanoseconds"}, {"us", "microseconds"}, {"ms", "milliseconds"}, {"s", "seconds"},
        {"m", "minutes"},      {"h", "hours"},         {"D", "days"},          {"W", "weeks"},
        {"M", "months"},       {"Y", "years"}};
    const std::string_view rest = type.substr(type.find("64") + 2);
    const auto unit = words.find(rest.empty() ? "ns" : rest.substr(1, rest.find_first_of(",]") - 1));
    if (unit != words.end()) {
        variable.attributes["units"] = {fmt::format("{}{}", unit->second, date ? " since 1970-01-01" : "")};
        variable.attributes["calendar"] = {std::string(text_date_calendar)};
        variable.attributes["missing_value"] = {.numbers = {std::numeric_limits<std::int64_t>::min()}};
    }
}

void add_plain_table(StoredFile& file, const std::string& group, std::uint64_t rows,
                     std::vector<Variable> variables) {
    const std::size_t axis = file.grids.add_dimension({"row", rows, false});
    for (Variable& variable : variables) {
        variable.group = group;
        variable.axes = {axis};
        file.variables.push_back(std::move(variable));
    }
}

}  // namespace terascope::transport
