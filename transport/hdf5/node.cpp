#include "transport/hdf5/node.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include "transport/support/error.hpp"

namespace terascope::transport {
namespace {

constexpr std::uint64_t largest_attribute = 1U << 26U;
constexpr int deepest_group = 100;

/// Several texts are joined by spaces.
std::string attribute_text(hid_t attribute, hid_t type, hid_t space, std::size_t count) {
    std::string joined;
    const auto append = [&](std::string_view text) { (joined += joined.empty() ? "" : " ") += text; };
    if (H5Tis_variable_str(type) > 0) {
        std::vector<char*> texts(count);
        hdf5_checked(H5Aread(attribute, type, texts.data()));
        for (const char* text : texts) {
            append(text != nullptr ? text : "");
        }
        H5Dvlen_reclaim(type, space, H5P_DEFAULT, texts.data());
    } else {
        const ValuesBuffer bytes = byte_buffer(count * H5Tget_size(type));
        hdf5_checked(H5Aread(attribute, type, bytes.data.data()));
        split_padded(bytes.values, count, append);
    }
    return joined;
}

Shape scale_addresses(hid_t attribute, hid_t space, std::size_t count) {
    const Hdf5Handle type(H5Tvlen_create(H5T_STD_REF_OBJ));
    std::vector<hvl_t> lists(count);
    hdf5_checked(H5Aread(attribute, type, lists.data()));
    Shape addresses(count);
    std::ranges::transform(lists, addresses.begin(), [](const hvl_t& list) {
        return list.len != 0 ? *static_cast<const hobj_ref_t*>(list.p) : 0;
    });
    H5Dvlen_reclaim(type, space, H5P_DEFAULT, lists.data());
    return addresses;
}

void read_attribute(hid_t object, const std::string& name, Hdf5Node& node) {
    const Hdf5Handle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT));
    const Hdf5Handle type(H5Aget_type(attribute));
    const Hdf5Handle space(H5Aget_space(attribute));
    const std::uint64_t count = hdf5_checked(H5Sget_simple_extent_npoints(space));
    if (count == 0 || cells_in({count, std::max<std::uint64_t>(H5Tget_size(type), 16)}) > largest_attribute) {
        return;
    }
    const H5T_class_t kind = H5Tget_class(type);
    if (kind == H5T_STRING) {
        node.attributes[name].text = attribute_text(attribute, type, space, count);
    } else if ((kind == H5T_INTEGER || kind == H5T_FLOAT || kind == H5T_ENUM) && H5Tget_size(type) <= 16) {
        Attribute& numbers = node.attributes[name];
        numbers.type = kind == H5T_FLOAT ? ValueType::float64 : ValueType::int64;
        numbers.numbers.resize(count);
        hdf5_checked(H5Aread(attribute, H5T_NATIVE_LDOUBLE, numbers.numbers.data()));
    } else if (kind == H5T_VLEN && name == "DIMENSION_LIST") {
        node.scales = scale_addresses(attribute, space, count);
    }
}

void read_attributes(hid_t object, Hdf5Node& node) {
    std::vector<std::string> names;
    const auto list = [](hid_t /*object*/, const char* name, const H5A_info_t* /*info*/, void* found) {
        static_cast<std::vector<std::string>*>(found)->emplace_back(name);
        return herr_t{0};
    };
    // HDF5 1.10 crashes if it meets a damaged attribute while listing them, but not while searching.
    hdf5_checked(H5Aexists(object, "no such attribute"));
    hdf5_checked(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, list, &names));
    for (const std::string& name : names) {
        if (name != "REFERENCE_LIST") {
            read_attribute(object, name, node);
        }
    }
}

struct Hdf5Link {
    std::string name;
    H5L_info_t info;
};

std::vector<Hdf5Link> links_of(hid_t group) {
    std::vector<Hdf5Link> links;
    const auto list = [](hid_t /*group*/, const char* name, const H5L_info_t* info, void* found) {
        static_cast<std::vector<Hdf5Link>*>(found)->push_back({name, *info});
        return herr_t{0};
    };
    hdf5_checked(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, list, &links));
    const bool dated =
        std::ranges::all_of(links, [](const Hdf5Link& link) { return link.info.corder_valid; });
    std::ranges::sort(links, [&](const Hdf5Link& left, const Hdf5Link& right) {
        return dated ? left.info.corder < right.info.corder
                     : ::strverscmp(left.name.c_str(), right.name.c_str()) < 0;
    });
    return links;
}

void read_extent(hid_t dataset, Hdf5Node& node) {
    const Hdf5Handle space(H5Dget_space(dataset));
    std::vector<hsize_t> extent(hdf5_checked(H5Sget_simple_extent_ndims(space)));
    std::vector<hsize_t> most(extent.size());
    H5Sget_simple_extent_dims(space, extent.data(), most.data());
    node.dataset = true;
    node.shape.assign(extent.begin(), extent.end());
    node.growable = !most.empty() && most.front() == H5S_UNLIMITED;
    if (cells_in(node.shape) > max_cells || !std::ranges::equal(extent, most, std::less_equal())) {
        fail("it is damaged: \"{}\" has an impossible size", node.path);
    }
}

class TreeReader {
public:
    explicit TreeReader(std::stop_token stop) : stop_(std::move(stop)) {}

    void read_group(Hdf5Node& group, int depth) {
        if (depth > deepest_group) {
            fail("its groups are nested more than {} deep", deepest_group);
        }
        const Hdf5Handle handle = group.file->object(group.path);
        read_attributes(handle, group);
        for (const Hdf5Link& link : links_of(handle)) {
            throw_if_stopped(stop_);
            Hdf5Node child{group.file, link.name, (group.path == "/" ? "/" : group.path + '/') + link.name};
            const bool hard = link.info.type == H5L_TYPE_HARD;
            child.address = hard ? link.info.u.address : 0;
            Hdf5Handle object;
            try {
                object = group.file->object(child.path);
            } catch (const Error&) {
                if (hard) {
                    throw;
                }
                group.links_out.push_back(link.name);
                continue;
            }
            if (H5Iget_type(object) == H5I_DATASET) {
                read_extent(object, child);
                read_attributes(object, child);
                group.children.push_back(std::move(child));
            } else if (H5Iget_type(object) == H5I_GROUP && hard && seen_.insert(child.address).second) {
                read_group(child, depth + 1);
                group.children.push_back(std::move(child));
            }
        }
    }

private:
    std::stop_token stop_;
    std::set<std::uint64_t> seen_;  ///< Groups may link in a circle.
};

}  // namespace

const Hdf5Node* Hdf5Node::find(std::string_view below) const {
    const std::size_t slash = below.find('/');
    const auto found = std::ranges::find(children, below.substr(0, slash), &Hdf5Node::name);
    if (found == children.end()) {
        return nullptr;
    }
    return slash == std::string_view::npos ? &*found : found->find(below.substr(slash + 1));
}

const Hdf5Node& Hdf5Node::dataset_at(std::string_view below, std::size_t rank) const {
    const Hdf5Node* found = find(below);
    if (found == nullptr || !found->dataset || found->shape.size() != rank) {
        fail("it is damaged: \"{}\" lacks a proper \"{}\"", path, below);
    }
    return *found;
}

Hdf5Node read_tree(const std::shared_ptr<const Hdf5File>& file, const std::stop_token& stop) {
    const auto lock = enter_hdf5();
    Hdf5Node root{file, "", "/"};
    TreeReader(stop).read_group(root, 0);
    return root;
}

}  // namespace terascope::transport
