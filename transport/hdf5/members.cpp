#include "transport/hdf5/members.hpp"

#include <algorithm>
#include <bit>

#include "transport/support/error.hpp"
#include "transport/support/words.hpp"
#include "transport/table/table.hpp"

namespace terascope::transport {
namespace {

using Form = Hdf5Member::Form;

std::string member_name(hid_t type, unsigned index) {
    const std::unique_ptr<char, herr_t (*)(void*)> name(H5Tget_member_name(type, index), H5free_memory);
    return name ? name.get() : "";
}

void limit_members(std::uint64_t count) {
    if (count > max_columns) {
        fail("it has records of more than {} columns, which is the limit", with_commas(max_columns));
    }
}

Hdf5Member stored_as(hid_t type, Form form, ValueType stored) {
    return {
        .form = form,
        .decoding = {.stored = stored, .swapped = size_of(stored) > 1 && H5Tget_order(type) == H5T_ORDER_BE},
        .size = H5Tget_size(type),
        .as_stored = true,
        .memory_type = Hdf5Handle(H5Tcopy(type))};
}

/// An unusual number, which the library converts to `native`.
Hdf5Member converted_to(hid_t native, ValueType stored) {
    Hdf5Member member = stored_as(native, Form::number, stored);
    member.as_stored = false;
    return member;
}

Hdf5Member integer_member(hid_t type) {
    const std::size_t size = H5Tget_size(type);
    const bool is_signed = H5Tget_class(type) == H5T_INTEGER && H5Tget_sign(type) == H5T_SGN_2;
    if (size > 8 || H5Tget_offset(type) + H5Tget_precision(type) > 8 * size) {
        return {};
    }
    if (!std::has_single_bit(size) || H5Tget_precision(type) != 8 * size) {
        return is_signed ? converted_to(H5T_NATIVE_INT64, ValueType::int64)
                         : converted_to(H5T_NATIVE_UINT64, ValueType::uint64);
    }
    // PyTables keeps its booleans as 8-bit fields.
    const Form form = H5Tget_class(type) == H5T_BITFIELD && size == 1 ? Form::logical : Form::number;
    return stored_as(type, form, static_cast<ValueType>(2 * std::countr_zero(size) + (is_signed ? 0 : 1)));
}

Hdf5Member float_member(hid_t type) {
    if (H5Tequal(type, H5T_IEEE_F32LE) > 0 || H5Tequal(type, H5T_IEEE_F32BE) > 0) {
        return stored_as(type, Form::number, ValueType::float32);
    }
    if (H5Tequal(type, H5T_IEEE_F64LE) > 0 || H5Tequal(type, H5T_IEEE_F64BE) > 0) {
        return stored_as(type, Form::number, ValueType::float64);
    }
    const std::size_t size = H5Tget_size(type);
    if (size == 2 && H5Tget_ebias(type) == 15) {
        return stored_as(type, Form::half_float, ValueType::uint16);
    }
    return size <= 16 && H5Tget_precision(type) <= 8 * size
               ? converted_to(H5T_NATIVE_DOUBLE, ValueType::float64)
               : Hdf5Member{};
}

Hdf5Member enum_member(hid_t type) {
    const Hdf5Handle base(H5Tget_super(type));
    Hdf5Member member = integer_member(base);
    if (!member.as_stored || member.size != H5Tget_size(type)) {
        return {};
    }
    member.memory_type = Hdf5Handle(H5Tcopy(type));
    for (int index = 0; index < H5Tget_nmembers(type); ++index) {
        std::int64_t value = 0;
        H5Tget_member_value(type, index, &value);
        H5Tconvert(base, H5T_NATIVE_INT64, 1, &value, nullptr, H5P_DEFAULT);
        member.labels.emplace_back(value, member_name(type, index));
    }
    std::ranges::sort(member.labels);
    member.form = member.labels == Labels{{0, "FALSE"}, {1, "TRUE"}} ? Form::logical : Form::labelled;
    return member;
}

std::vector<Hdf5Member> array_members(hid_t type) {
    const Hdf5Handle base(H5Tget_super(type));
    std::vector<hsize_t> extent(hdf5_checked(H5Tget_array_ndims(type)));
    H5Tget_array_dims2(type, extent.data());
    const Shape shape(extent.begin(), extent.end());
    const std::vector<Hdf5Member> inner = members_of(base);
    limit_members(cells_in({cells_in(shape), inner.size()}));
    std::vector<Hdf5Member> members;
    for (const Hdf5Member& first : inner) {
        if (first.form == Form::unsupported || cells_in(shape) == 0) {
            members.push_back({.name = first.name});
            continue;
        }
        const Hdf5Handle memory_type(
            H5Tarray_create2(first.memory_type, static_cast<unsigned>(extent.size()), extent.data()));
        Shape index(shape.size());
        std::size_t place = 0;
        do {
            Hdf5Member& member = members.emplace_back(first);
            for (std::size_t axis = index.size(); axis-- > 0;) {
                member.name.insert(0, fmt::format("[{}]", index[axis]));
            }
            member.offset += place * H5Tget_size(base);
            member.memory_offset += place++ * H5Tget_size(first.memory_type);
            member.memory_type = memory_type;
        } while (next_index(index, shape));
    }
    return members;
}

std::vector<Hdf5Member> record_members(hid_t type) {
    std::vector<Hdf5Member> members;
    for (int index = 0; index < H5Tget_nmembers(type); ++index) {
        const std::string name = member_name(type, index);
        Hdf5Handle inner;
        Hdf5Handle outer;
        for (Hdf5Member& member : members_of(Hdf5Handle(H5Tget_member_type(type, index)))) {
            member.name.insert(0, '.' + name);
            member.offset += H5Tget_member_offset(type, index);
            if (member.form != Form::unsupported) {
                if (member.memory_type != inner) {
                    inner = member.memory_type;
                    outer = Hdf5Handle(H5Tcreate(H5T_COMPOUND, H5Tget_size(inner)));
                    hdf5_checked(H5Tinsert(outer, name.c_str(), 0, inner));
                }
                member.memory_type = outer;
            }
            members.push_back(std::move(member));
        }
        limit_members(members.size());
    }
    return members;
}

}  // namespace

std::vector<Hdf5Member> members_of(hid_t type) {
    switch (H5Tget_class(type)) {
        case H5T_INTEGER:
        case H5T_BITFIELD:
            return {integer_member(type)};
        case H5T_FLOAT:
            return {float_member(type)};
        case H5T_ENUM:
            return {enum_member(type)};
        case H5T_STRING: {
            Hdf5Member text = stored_as(type, Form::fixed_text, ValueType::uint8);
            if (H5Tis_variable_str(type) > 0) {
                text.form = Form::free_text;
                text.as_stored = false;
            }
            return {text};
        }
        case H5T_ARRAY:
            return array_members(type);
        case H5T_COMPOUND:
            return record_members(type);
        default:
            return {Hdf5Member{}};
    }
}

}  // namespace terascope::transport
