#include "viz/teramap/terrain.hpp"

#include <vtkActor.h>
#include <vtkCellArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <array>
#include <limits>

namespace terascope::viz {
namespace {

/// Quads with the light already in their colours, which software draws fastest.
class TerrainMesh {
public:
    TerrainMesh() { colors_->SetNumberOfComponents(3); }

    vtkIdType add_point(Vector place, Color color, double light = 1) {
        const auto byte = [light](double part) {
            return static_cast<unsigned char>(std::min(part * light, 1.0) * 255);
        };
        const std::array bytes{byte(color.red), byte(color.green), byte(color.blue)};
        colors_->InsertNextTypedTuple(bytes.data());
        return points_->InsertNextPoint(place.x, place.y, place.z);
    }
    void add_quad(const std::array<vtkIdType, 4>& corners) { quads_->InsertNextCell(4, corners.data()); }
    void add_square(Vector corner, double side, Color color) {
        add_quad({add_point(corner, color), add_point(corner + Vector{side, 0, 0}, color),
                  add_point(corner + Vector{side, side, 0}, color),
                  add_point(corner + Vector{0, side, 0}, color)});
    }

    void show(vtkRenderer& renderer) {
        const vtkNew<vtkPolyData> data;
        data->SetPoints(points_);
        data->SetPolys(quads_);
        data->GetPointData()->SetScalars(colors_);
        const vtkNew<vtkPolyDataMapper> mapper;
        mapper->SetInputData(data);
        const vtkNew<vtkActor> actor;
        actor->SetMapper(mapper);
        actor->GetProperty()->LightingOff();
        renderer.RemoveAllViewProps();
        renderer.AddActor(actor);
    }

private:
    vtkNew<vtkPoints> points_;
    vtkNew<vtkCellArray> quads_;
    vtkNew<vtkUnsignedCharArray> colors_;
};

constexpr double layer_gap = 0.002;

Color shade(const Terrain& terrain, Color floor, double height) {
    return height > 0 ? mix(floor, terrain.color, std::min(1.0, 0.3 + 0.9 * std::sqrt(height))) : floor;
}

void add_flat_bins(TerrainMesh& mesh, const Terrain& terrain, const std::vector<float>& heights, double lift,
                   auto color_of) {
    const double side = 1.0 / terrain.bins;
    for (std::size_t bin = 0; bin < heights.size(); ++bin) {
        if (heights[bin] > 0) {
            const auto [x, y] = std::div(static_cast<int>(bin), static_cast<int>(terrain.bins));
            mesh.add_square(terrain.corner + Vector{x * side, y * side, lift}, side, color_of(heights[bin]));
        }
    }
}

/// A point stands over the middle of each bin, and a ring of points on the floor closes the sides.
void add_surface(TerrainMesh& mesh, const Terrain& terrain, double relief, Color floor) {
    const int bins = static_cast<int>(terrain.bins);
    const auto height = [&](int x, int y) -> double {
        return x >= 0 && y >= 0 && x < bins && y < bins ? terrain.heights[x * bins + y] : 0;
    };
    std::vector<vtkIdType> made(static_cast<std::size_t>(bins + 2) * (bins + 2), -1);
    const auto point = [&](int x, int y) {
        vtkIdType& id = made[(x + 1) * (bins + 2) + y + 1];
        if (id < 0) {
            constexpr Vector sun{-0.5, -0.3, 0.812};
            const double slope = relief * bins / 4;
            const Vector normal{(height(x - 1, y) - height(x + 1, y)) * slope,
                                (height(x, y - 1) - height(x, y + 1)) * slope, 1};
            const double lit = normal.dot(sun) / std::sqrt(normal.dot(normal)) / sun.z;
            const auto along = [&](int bin) { return std::clamp((bin + 0.5) / bins, 0.0, 1.0); };
            id = mesh.add_point(
                terrain.corner + Vector{along(x), along(y), 2 * layer_gap + height(x, y) * relief},
                shade(terrain, floor, height(x, y)), height(x, y) > 0 ? 0.76 + 0.26 * lit : 1);
        }
        return id;
    };
    for (int x = -1; x < bins; ++x) {
        for (int y = -1; y < bins; ++y) {
            if (height(x, y) + height(x + 1, y) + height(x + 1, y + 1) + height(x, y + 1) > 0) {
                mesh.add_quad({point(x, y), point(x + 1, y), point(x + 1, y + 1), point(x, y + 1)});
            }
        }
    }
}

}  // namespace

float Terrain::height_at(double x, double y) const {
    const auto bin = [this](double place) { return std::min(static_cast<unsigned>(place * bins), bins - 1); };
    return heights.empty() ? 0 : heights[bin(x) * bins + bin(y)];
}

std::vector<float> heights_of(std::span<const double> counts, Height scale) {
    double most = 0;
    double least = std::numeric_limits<double>::max();
    for (const double count : counts) {
        most = std::max(most, count);
        least = count > 0 ? std::min(least, count) : least;
    }
    std::vector<float> heights(counts.size());
    least = std::min(least, 1.0);  // Weights can be far below one.
    const double top = std::log1p(most / least);
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        if (counts[bin] > 0) {
            const double share =
                scale == Height::log ? std::log1p(counts[bin] / least) / top : counts[bin] / most;
            heights[bin] = static_cast<float>(scale == Height::root ? std::sqrt(share) : share);
        }
    }
    return heights;
}

void build_terrains(Scene& scene, std::span<const Terrain> terrains, double relief, const Theme& theme) {
    TerrainMesh mesh;
    for (const Terrain& terrain : terrains) {
        const Color floor = mix(theme.background, terrain.color, 0.14);
        mesh.add_square(terrain.corner, 1, floor);
        add_flat_bins(mesh, terrain, terrain.footprint, layer_gap,
                      [&](double height) { return mix(theme.background, theme.whole, 0.3 + 0.5 * height); });
        if (relief > 0 && !terrain.heights.empty()) {
            add_surface(mesh, terrain, relief, floor);
        } else {
            add_flat_bins(mesh, terrain, terrain.heights, 2 * layer_gap,
                          [&](double height) { return shade(terrain, floor, height); });
        }
    }
    mesh.show(scene.edit());
}

}  // namespace terascope::viz
