#include <gmock/gmock.h>

#include <array>

#include "tests/support/columns.hpp"
#include "tests/support/files.hpp"
#include "tests/support/netcdf_file.hpp"
#include "tests/support/vector_widths.hpp"
#include "transport/hdf5/filters.hpp"
#include "transport/hdf5/frames/pickle.hpp"
#include "transport/hdf5/library.hpp"
#include "transport/support/error.hpp"

namespace terascope::test {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;
using transport::Hdf5Handle;
using Extent = std::vector<hsize_t>;

Hdf5Handle text_type(std::size_t size) {
    Hdf5Handle type(H5Tcopy(H5T_C_S1));
    H5Tset_size(type, size);
    return type;
}

/// Writes a file with the HDF5 library.
class Hdf5Writer {
public:
    explicit Hdf5Writer(const std::string& path, hid_t creation = H5P_DEFAULT, hid_t access = H5P_DEFAULT)
        : file_(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, access)) {}

    [[nodiscard]] hid_t id() const { return file_; }

    /// `values` have the type `given`, or else `type`; null leaves the dataset unwritten.
    Hdf5Writer& raw(const char* path, hid_t type, const Extent& shape, const void* values,
                    hid_t creation = H5P_DEFAULT, hid_t given = -1) {
        const Hdf5Handle links(H5Pcreate(H5P_LINK_CREATE));
        H5Pset_create_intermediate_group(links, 1);
        const Hdf5Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
        const Hdf5Handle dataset(H5Dcreate2(file_, path, type, space, links, creation, H5P_DEFAULT));
        EXPECT_TRUE(values == nullptr ||
                    H5Dwrite(dataset, given < 0 ? type : given, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
        return *this;
    }

    Hdf5Writer& numbers(const char* path, hid_t type, const Extent& shape, const std::vector<double>& values,
                        hid_t creation = H5P_DEFAULT) {
        return raw(path, type, shape, values.data(), creation, H5T_NATIVE_DOUBLE);
    }

    Hdf5Writer& text(const char* path, const char* name, const std::string& value) {
        const Hdf5Handle type = text_type(value.size() + 1);
        const Hdf5Handle attribute(H5Acreate_by_name(file_, path, name, type,
                                                     Hdf5Handle(H5Screate(H5S_SCALAR)), H5P_DEFAULT,
                                                     H5P_DEFAULT, H5P_DEFAULT));
        H5Awrite(attribute, type, value.c_str());
        return *this;
    }

private:
    Hdf5Handle file_;
};

Hdf5Handle in_chunks(
    hsize_t size, const std::function<void(hid_t)>& filters = [](hid_t) {}) {
    Hdf5Handle creation(H5Pcreate(H5P_DATASET_CREATE));
    H5Pset_chunk(creation, 1, &size);
    filters(creation);
    return creation;
}

TEST(Hdf5, ReadsEveryByteOrderFilterAndIndex) {
    const std::vector<std::function<void(hid_t)>> filters{
        [](hid_t) {},
        [](hid_t list) { H5Pset_layout(list, H5D_CONTIGUOUS); },
        [](hid_t list) { H5Pset_layout(list, H5D_COMPACT); },
        [](hid_t list) { H5Pset_shuffle(list), H5Pset_deflate(list, 4), H5Pset_fletcher32(list); },
        [](hid_t list) { H5Pset_fletcher32(list), H5Pset_shuffle(list), H5Pset_deflate(list, 1); },
        [](hid_t list) {
            H5Pset_deflate(list, 1), H5Pset_chunk_opts(list, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS);
        },
        [](hid_t list) { H5Pset_szip(list, H5_SZIP_NN_OPTION_MASK, 8); },
    };
    const std::vector<double> values = counting(2500, -1000);
    for (const int variant : {0, 1, 2}) {
        const ScratchFolder folder;
        {
            const Hdf5Handle creation(H5Pcreate(H5P_FILE_CREATE));
            const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
            H5Pset_userblock(creation, variant == 1 ? 1024 : 0);
            H5Pset_libver_bounds(access, variant == 2 ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST,
                                 H5F_LIBVER_LATEST);
            Hdf5Writer file(folder / "a.dat", creation, access);
            int count = 0;
            for (const hid_t type : {H5T_STD_I16BE, H5T_IEEE_F32BE, H5T_STD_I64LE, H5T_IEEE_F64LE}) {
                for (const auto& filter : filters) {
                    file.numbers(std::to_string(count++).c_str(), type, {2500}, values,
                                 in_chunks(999, filter));
                }
            }
            file.numbers("long", H5T_NATIVE_LDOUBLE, {2500}, values);
        }
        const auto source = table_at(folder / "a.dat");
        ASSERT_EQ(source->table().columns.size(), 4 * filters.size() + 1);
        for (const transport::Column& column : source->table().columns) {
            EXPECT_TRUE(numbers_in(*source, column.name) == values)
                << column.name << " in variant " << variant;
        }
    }
}

TEST(Hdf5, UnshufflesAtEveryVectorWidth) {
    on_each_vector_width([] {
        for (const std::size_t width : {2, 3, 4, 8, 20}) {
            constexpr std::size_t count = 301;
            std::vector<std::byte> plain(count * width + 1);
            std::vector<std::byte> planes(plain.size());
            for (std::size_t at = 0; at < plain.size(); ++at) {
                planes[at < count * width ? at % width * count + at / width : at] = plain[at] =
                    std::byte(at * 7 % 251);
            }
            std::vector<std::byte> out(plain.size());
            transport::unshuffle(planes, width, out.data());
            EXPECT_TRUE(out == plain) << width;
        }
    });
}

TEST(Hdf5, UnstoredChunksHoldTheFillValueAndCostNoMemory) {
    const ScratchFolder folder;
    const int seven = 7;
    const hsize_t rows = (hsize_t{1} << 32U) + 5;
    Hdf5Writer(folder / "a.h5")
        .raw("a", H5T_STD_I8LE, {rows}, nullptr, in_chunks(1U << 20U))
        .raw("b", H5T_STD_I16BE, {rows}, nullptr,
             in_chunks(1U << 20U, [&](hid_t list) { H5Pset_fill_value(list, H5T_NATIVE_INT, &seven); }));
    const auto source = table_at(folder / "a.h5");
    EXPECT_EQ(source->table().rows, rows);
    for (const std::size_t column : {0, 1}) {
        const transport::Values last = source->read(column, source->blocks() - 1);
        double value = -1;
        decode_doubles(last, {4, 1}, &value);
        EXPECT_EQ(value, column * 7);
        EXPECT_EQ(last.data, source->read(column, 0).data);
    }
    EXPECT_THAT(report_of(*source), HasSubstr("--missing 7"));
}

TEST(Hdf5, ADamagedChunkIsAnErrorThatNamesTheFile) {
    for (const bool checksum : {true, false}) {
        const ScratchFolder folder;
        Hdf5Writer(folder / "a.h5")
            .numbers("a", H5T_IEEE_F64LE, {5000}, counting(5000), in_chunks(5000, [&](hid_t list) {
                         checksum ? H5Pset_fletcher32(list) : H5Pset_deflate(list, 1);
                     }));
        std::string bytes = read_file(folder / "a.h5");
        bytes[bytes.size() - 1000] ^= 1;
        EXPECT_THAT(refusal_of({folder.write("b.h5", bytes)}), HasSubstr("b.h5: it is damaged: a chunk"));
    }
}

TEST(Hdf5, ADamagedAttributeIsAnError) {
    const ScratchFolder folder;
    Hdf5Writer(folder / "a.h5")
        .numbers("a", H5T_STD_I32LE, {1}, {1})
        .text("a", "units", "m")
        .text("a", "remark", "x")
        .text("a", "other", "y");
    for (const char* name : {"remark", "other"}) {
        std::string bytes = read_file(folder / "a.h5");
        bytes[bytes.find(name) - 8] = 99;  // The attribute's version.
        EXPECT_THAT(refusal_of({folder.write("b.h5", bytes)}), HasSubstr("b.h5: it is damaged"));
    }
}

TEST(Hdf5, ReadsRecordsWithTextVectorsEnumsAndHalfFloats) {
    struct Event {
        std::int8_t good;
        std::int8_t kind;
        std::uint16_t half;
        std::array<float, 2> p;
        std::array<char, 4> tag;
        const char* remark;
    };
    const std::array events{Event{1, 5, 0xc100, {1, 2}, {"mu"}, "fine"},
                            Event{0, 9, 0x0001, {3, 4}, {"tau"}, nullptr}};
    const auto enumeration = [](const char* low, std::int8_t first, const char* high, std::int8_t second) {
        Hdf5Handle type(H5Tenum_create(H5T_NATIVE_INT8));
        H5Tenum_insert(type, low, &first);
        H5Tenum_insert(type, high, &second);
        return type;
    };
    const Hdf5Handle half(H5Tcopy(H5T_IEEE_F32LE));
    H5Tset_fields(half, 15, 10, 5, 0, 10);
    H5Tset_size(half, 2);
    H5Tset_ebias(half, 15);
    for (const bool free_text : {false, true}) {
        const hsize_t two = 2;
        const Hdf5Handle type(H5Tcreate(H5T_COMPOUND, sizeof(Event)));
        H5Tinsert(type, "good", offsetof(Event, good), enumeration("FALSE", 0, "TRUE", 1));
        H5Tinsert(type, "kind", offsetof(Event, kind), enumeration("jet", 9, "lepton", 5));
        H5Tinsert(type, "half", offsetof(Event, half), half);
        H5Tinsert(type, "p", offsetof(Event, p), Hdf5Handle(H5Tarray_create2(H5T_NATIVE_FLOAT, 1, &two)));
        H5Tinsert(type, "tag", offsetof(Event, tag), text_type(4));
        if (free_text) {
            H5Tinsert(type, "remark", offsetof(Event, remark), text_type(H5T_VARIABLE));
        }
        const ScratchFolder folder;
        Hdf5Writer(folder / "a.h5").raw("run/events", type, {2}, events.data());
        const auto source = table_at(folder / "a.h5");
        EXPECT_EQ(source->table().name, "/run/events");
        EXPECT_EQ(column_of(*source, "good").kind, transport::Kind::logical);
        EXPECT_EQ(cells_of(*source, "kind"), "lepton jet");
        EXPECT_EQ(cells_of(*source, "half"), "-2.5 5.960464e-08");
        EXPECT_EQ(cells_of(*source, "p[1]"), "2 4");
        EXPECT_EQ(cells_of(*source, "tag"), "mu tau");
        EXPECT_TRUE(!free_text || cells_of(*source, "remark") == "fine -");
    }
}

TEST(Hdf5, TellsVectorsFromGrids) {
    const std::pair<std::vector<Extent>, const char*> cases[] = {
        {{{50, 3}}, "a[0] a[1] a[2]"},
        {{{2, 50}, {50}}, "a[0] a[1] b"},
        {{{50, 1}, {50, 1, 2}, {50}}, "a b[0] b[1] c"},
        {{{30, 40}}, "dim_0 dim_1 a"},
        {{{30, 40}, {30}, {40}}, "a b c"},
    };
    for (const auto& [shapes, names] : cases) {
        const ScratchFolder folder;
        {
            Hdf5Writer file(folder / "a.h5");
            std::string name = "a";
            for (const Extent& shape : shapes) {
                file.numbers(name.c_str(), H5T_IEEE_F32LE, shape, counting(1200));
                ++name[0];
            }
        }
        EXPECT_EQ(column_names(*table_at(folder / "a.h5")), names);
    }
}

TEST(Hdf5, FollowsNoLinkToAnotherFileOrInACircle) {
    const ScratchFolder folder;
    Hdf5Writer(folder / "other.h5").numbers("x", H5T_STD_I32LE, {2}, {1, 2});
    {
        Hdf5Writer file(folder / "a.h5");
        file.numbers("g/own", H5T_STD_I32LE, {2}, {3, 4});
        H5Lcreate_external((folder / "other.h5").c_str(), "x", file.id(), "g/far", H5P_DEFAULT, H5P_DEFAULT);
        H5Lcreate_soft("/g/far", file.id(), "g/soft", H5P_DEFAULT, H5P_DEFAULT);
        H5Lcreate_hard(file.id(), "g", file.id(), "g/again", H5P_DEFAULT, H5P_DEFAULT);
    }
    const auto source = table_at(folder / "a.h5");
    EXPECT_EQ(column_names(*source), "own");
    EXPECT_THAT(report_of(*source), HasSubstr("far: it is a link to another file"));
}

TEST(Hdf5, ReadsVaexMasksTextAndDates) {
    const ScratchFolder folder;
    Hdf5Writer(folder / "a.h5")
        .numbers("table/columns/x/data", H5T_STD_I32LE, {3}, {1, 2, 3})
        .numbers("table/columns/x/mask", H5T_STD_U8LE, {3}, {0, 1, 0})
        .raw("table/columns/s/data", text_type(1), {6}, "abcdef")
        .numbers("table/columns/s/indices", H5T_STD_I32LE, {4}, {0, 2, 5, 6})
        .numbers("table/columns/s/null_bitmap", H5T_STD_U8LE, {1}, {0b011})
        .numbers("table/columns/day/data", H5T_STD_I64LE, {3}, {0, -0x1p63, 5})
        .text("table/columns/day/data", "dtype", "datetime64[D]")
        .text("table/columns/x", "unit", "km")
        .text("table/columns", "column_order", "x,s,day");
    const auto source = catalogue_at({folder / "a.h5"})->open("/table", {});
    EXPECT_EQ(column_names(*source), "x s day");
    EXPECT_EQ(cells_of(*source, "x"), "1 - 3");
    EXPECT_EQ(cells_of(*source, "s"), "ab cde -");
    EXPECT_EQ(cells_of(*source, "day"), "0 - 5");
    EXPECT_EQ(column_of(*source, "day").units, "days since 1970-01-01");
    EXPECT_EQ(column_of(*source, "x").units, "km");
}

/// NumPy's pickle of [["a", "p"], ["béta", "q"], [None, "r"], ["a", "s"]], as an array of objects.
constexpr std::string_view pickled_objects =
    "\x80\x05\x95\xaa\0\0\0\0\0\0\0\x8c\x15numpy.core.multiarray\x94\x8c\x0c_"
    "reconstruct\x94\x93\x94\x8c\x05numpy\x94"
    "\x8c\x07ndarray\x94\x93\x94K\0\x85\x94\x43\1b\x94\x87\x94R\x94("
    "K\1K\4K\2\x86\x94h\3\x8c\5dtype\x94\x93\x94\x8c\2O8"
    "\x94\x89\x88\x87\x94R\x94(K\3\x8c\1|\x94NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK?t\x94\x62\x88]\x94("
    "\x8c\1a\x94\x8c\1p"
    "\x94\x8c\5b\xc3\xa9ta\x94\x8c\1q\x94N\x8c\1r\x94h\x13\x8c\1s\x94\x65t\x94\x62."sv;

TEST(Hdf5, ReadsAFixedPandasFrame) {
    const ScratchFolder folder;
    std::string objects(pickled_objects);
    const hvl_t blob{objects.size(), objects.data()};
    Hdf5Writer(folder / "a.h5")
        .raw("df/axis0", text_type(2), {4}, "x\0s\0y\0t")
        .numbers("df/axis1", H5T_STD_I64LE, {4}, {10, 20, 30, 40})
        .raw("df/block0_items", text_type(2), {2}, "x\0y")
        .numbers("df/block0_values", H5T_IEEE_F64LE, {4, 2}, counting(8))
        .raw("df/block1_items", text_type(1), {2}, "st")
        .raw("df/block1_values", Hdf5Handle(H5Tvlen_create(H5T_NATIVE_UINT8)), {1}, &blob)
        .text("df/block1_values", "PSEUDOATOM", "object")
        .text("df/axis1", "kind", "datetime64[s]")
        .text("df/axis1", "name", "when")
        .text("df", "pandas_type", "frame")
        .text("df", "nblocks", "2");
    const auto source = table_at(folder / "a.h5");
    EXPECT_EQ(column_names(*source), "when x s y t");
    EXPECT_EQ(column_of(*source, "when").units, "seconds since 1970-01-01");
    EXPECT_EQ(cells_of(*source, "y"), "1 3 5 7");
    EXPECT_EQ(cells_of(*source, "s"), "a béta - a");
}

TEST(Hdf5, ReadsAPandasTableWithACategorical) {
    const auto record = [](const std::vector<std::pair<const char*, hid_t>>& fields) {
        Hdf5Handle type(H5Tcreate(H5T_COMPOUND, 64));
        std::size_t offset = 0;
        for (const auto& [name, field] : fields) {
            H5Tinsert(type, name, std::exchange(offset, offset + H5Tget_size(field)), field);
        }
        H5Tpack(type);
        return type;
    };
    const hsize_t two = 2;
    const ScratchFolder folder;
    Hdf5Writer(folder / "a.h5")
        .raw("df/table",
             record({{"index", H5T_STD_I8LE},
                     {"values_block_0", Hdf5Handle(H5Tarray_create2(H5T_STD_I8LE, 1, &two))},
                     {"c", H5T_STD_I8LE},
                     {"s", text_type(3)}}),
             {2}, "\0\5\6\1nan\1\7\10\377yes")
        .raw("df/meta/c/meta/table", record({{"values", text_type(2)}}), {2}, "hilo")
        .text("df/table", "values_block_0_kind", "(lp0\nVgr\xf6\\u00dfe\np1\naVx\np2\na.")
        .text("df/table", "c_meta", "category")
        .text("df", "nan_rep", "nan")
        .text("df", "pandas_type", "frame_table");
    EXPECT_EQ(catalogue_at({folder / "a.h5"})->tables().size(), 1);
    const auto source = table_at(folder / "a.h5");
    EXPECT_EQ(column_names(*source), "größe x c s");
    EXPECT_EQ(cells_of(*source, "x"), "6 8");
    EXPECT_EQ(cells_of(*source, "c"), "lo -");
    EXPECT_EQ(cells_of(*source, "s"), "- yes");
}

TEST(Pickle, AnyDamageIsAnErrorOrOtherData) {
    int refused = 0;
    for (std::size_t place = 0; place < pickled_objects.size(); ++place) {
        EXPECT_THROW(transport::Pickle(pickled_objects.substr(0, place)), transport::Error);
        for (std::size_t byte = place % 3; byte < 256; byte += 3) {
            std::string damaged(pickled_objects);
            damaged[place] = static_cast<char>(byte);
            try {
                EXPECT_LT(transport::Pickle(damaged).root().texts().size(), damaged.size());
            } catch (const transport::Error&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 1000);
}

TEST(Hdf5, ReadsRealFrames) {
    SKIP_WITHOUT_SHARED_DATA();
    const auto stars = table_at(shared_path("data/tables/gd1_data.hdf"));
    EXPECT_EQ(stars->table().name, "/centerline_df");
    EXPECT_EQ(stars->table().rows, 25'084);
    const auto passengers = table_at(shared_path("data/tables/vaex_titanic.hdf5"));
    EXPECT_EQ(std::ranges::count(texts_in(*passengers, "embarked"), std::optional<std::string>()), 2);
}

}  // namespace
}  // namespace terascope::test
