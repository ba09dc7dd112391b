#pragma once

#include "mining/grid/grid.hpp"
#include "mining/statistics/bins.hpp"
#include "mining/statistics/tally.hpp"
#include "mining/summary/summary.hpp"

namespace terascope::mining {

/// The counts and sums of several grids over shared axes. The first inputs are the axes.
///
/// A cell is kept for every combination of bin codes, so rows that are missing or outside need no
/// test of their own while they are counted.
class GridCells final : public SummaryOf<GridCells> {
public:
    static constexpr std::string_view name = "grid";
    static constexpr Release releases = Release::totals;

    struct View {
        std::vector<std::uint32_t> axes;
        std::optional<std::uint32_t> mean;  ///< The input to average.

        void serialize(auto& archive) { archive(axes, mean); }
    };
    struct Settings {
        std::vector<Bins> axes;
        std::vector<View> views;

        [[nodiscard]] double cells(const View& view) const noexcept;
        void serialize(auto& archive) { archive(axes, views); }
    };

    GridCells(Settings settings, const Inputs& inputs);

    [[nodiscard]] std::size_t slice_rows() const override;
    void add(const Slice& slice) override;
    void absorb(GridCells& other);
    void serialize(auto& archive) {
        for (Cells& view : views_) {
            archive(view.rows, view.weights);
        }
    }

    /// All of a Grid but its axes.
    [[nodiscard]] Grid grid(std::size_t view) const;

private:
    struct Cells {
        Tally rows;     ///< Unused in an unweighted view with a mean.
        Tally weights;  ///< With a mean, each cell has two: Σw, and Σw × value beside it.
    };

    Settings settings_;
    bool weighted_;
    std::vector<Cells> views_;
    std::map<std::string, std::vector<std::size_t>> axes_of_column_;  ///< Each column is read once.

    std::vector<std::int32_t> codes_;  ///< By axis.
    std::vector<std::int32_t> places_;
    transport::Scratch scratch_;
    ReadAhead ahead_;
};

}  // namespace terascope::mining
