#include <algorithm>

#include "transport/hdf5/library.hpp"
#include "transport/support/error.hpp"
#include "transport/writers/fixed_width.hpp"
#include "transport/writers/table_writer.hpp"

namespace terascope::transport {
namespace {

std::string dataset_name(std::string name) {
    std::ranges::replace(name, '/', '_');
    return name.empty() || name == "." ? "_" : name;
}

/// The library lays out a contiguous dataset for each column and is then done with the file, so
/// that all threads can fill them at once.
class Hdf5Writer final : public TableWriter {
public:
    Hdf5Writer(OutputFile& output, TablePlan table)
        : TableWriter(output, std::move(table)), layouts_(plan().fields.begin(), plan().fields.end()) {
        // HDF5 does not recover from a failed write, so a full disk must be found first.
        std::uint64_t bytes = 4096;
        for (const FixedWidth& layout : layouts_) {
            bytes += 2048 + layout.bytes * plan().rows;
        }
        reserve(bytes);
        try {
            lay_out();
        } catch (const Error& error) {
            give_up(error.what());
        }
        reserve(std::filesystem::file_size(draft()));
    }

private:
    static hid_t text_type(std::size_t bytes) {
        const hid_t type = H5Tcopy(H5T_C_S1);
        H5Tset_size(type, bytes);
        H5Tset_cset(type, H5T_CSET_UTF8);
        H5Tset_strpad(type, H5T_STR_NULLPAD);
        return type;
    }

    static hid_t cell_type(const FixedWidth& layout) {
        if (layout.field->categories) {
            return text_type(layout.bytes);
        }
        if (layout.field->column.kind == Kind::logical && layout.bytes == 1 && !layout.marker) {
            const hid_t type = H5Tenum_create(H5T_NATIVE_INT8);  // As h5py stores booleans.
            for (const std::int8_t value : {std::int8_t{0}, std::int8_t{1}}) {
                H5Tenum_insert(type, value == 0 ? "FALSE" : "TRUE", &value);
            }
            return type;
        }
        const std::array in_order_of_value_type{
            H5T_NATIVE_INT8,   H5T_NATIVE_UINT8, H5T_NATIVE_INT16,  H5T_NATIVE_UINT16, H5T_NATIVE_INT32,
            H5T_NATIVE_UINT32, H5T_NATIVE_INT64, H5T_NATIVE_UINT64, H5T_NATIVE_FLOAT,  H5T_NATIVE_DOUBLE};
        return H5Tcopy(in_order_of_value_type.at(static_cast<std::size_t>(layout.type)));
    }

    static void attach(hid_t object, const char* name, hid_t type, const void* value) {
        const Hdf5Handle scalar(H5Screate(H5S_SCALAR));
        const Hdf5Handle attribute(H5Acreate2(object, name, type, scalar, H5P_DEFAULT, H5P_DEFAULT));
        hdf5_checked(H5Awrite(attribute, type, value));
    }

    static void attach(hid_t object, const char* name, const std::string& text) {
        if (const char* start = text.c_str(); !text.empty()) {
            attach(object, name, Hdf5Handle(text_type(H5T_VARIABLE)), &start);
        }
    }

    void add_dataset(hid_t file, const std::string& name, const FixedWidth& layout) {
        const Hdf5Handle links(H5Pcreate(H5P_LINK_CREATE));
        hdf5_checked(H5Pset_char_encoding(links, H5T_CSET_UTF8));
        const Hdf5Handle storage(H5Pcreate(H5P_DATASET_CREATE));
        hdf5_checked(H5Pset_alloc_time(storage, H5D_ALLOC_TIME_EARLY));
        hdf5_checked(H5Pset_fill_time(storage, H5D_FILL_TIME_NEVER));
        hdf5_checked(H5Pset_obj_track_times(storage, false));
        const hsize_t rows = plan().rows;
        const Hdf5Handle space(H5Screate_simple(1, &rows, nullptr));
        const Hdf5Handle type(cell_type(layout));
        const Hdf5Handle dataset(H5Dcreate2(file, name.c_str(), type, space, links, storage, H5P_DEFAULT));
        offsets_.push_back(H5Dget_offset(dataset));

        const Column& column = layout.field->column;
        attach(dataset, "units", column.units);
        attach(dataset, "calendar", column.calendar);
        attach(dataset, "long_name", column.description);
        attach(dataset, "alias", name == column.name ? "" : column.name);
        if (layout.marker) {
            attach(dataset, "_FillValue", type, &*layout.marker);
        }
    }

    void lay_out() {
        const auto lock = enter_hdf5();
        const Hdf5Handle creation(H5Pcreate(H5P_FILE_CREATE));
        hdf5_checked(H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
        hdf5_checked(H5Pset_obj_track_times(creation, false));
        const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
        hdf5_checked(H5Pset_alignment(access, 1, 64));           // So that readers can map the columns.
        hdf5_checked(H5Pset_file_locking(access, false, true));  // Many cluster file systems have no locks.
        const Hdf5Handle file(H5Fcreate(draft().c_str(), H5F_ACC_TRUNC, creation, access));
        attach(file, "format", "TeraSnap 1");
        const std::vector<std::string> names = stored_names(plan().fields, dataset_name);
        for (std::size_t column = 0; column < layouts_.size(); ++column) {
            add_dataset(file, names[column], layouts_[column]);
        }
        hdf5_checked(H5Fflush(file, H5F_SCOPE_LOCAL));
    }

    [[nodiscard]] std::string put(const Batch& batch, std::uint64_t first_row) const override {
        std::string packed;
        for (std::size_t column = 0; column < layouts_.size(); ++column) {
            const FixedWidth& layout = layouts_[column];
            for (std::size_t first = 0, count = 0; first < batch.rows; first += count) {
                count = std::min(rows_to_pack(layout.bytes), batch.rows - first);
                packed.resize(count * layout.bytes);
                layout.pack(batch.columns[column], first, count, packed.data());
                write_at(offsets_[column] + (first_row + first) * layout.bytes, packed);
            }
        }
        return {};
    }

    std::vector<FixedWidth> layouts_;
    std::vector<std::uint64_t> offsets_;
};

}  // namespace

std::unique_ptr<TableWriter> hdf5_writer(OutputFile& output, TablePlan plan) {
    return std::make_unique<Hdf5Writer>(output, std::move(plan));
}

}  // namespace terascope::transport
