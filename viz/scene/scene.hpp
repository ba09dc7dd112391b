#pragma once

#include <memory>

#include "viz/paint/painter.hpp"
#include "viz/scene/camera.hpp"

class vtkRenderer;  // NOLINT(cppcoreguidelines-virtual-class-destructor): VTK counts references.

namespace terascope::viz {

/// VTK's part of a pane. It is rendered off screen and painted as an image, so it goes wherever a
/// Painter does, and labels are painted over it with the same Projection.
class Scene {
public:
    Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    /// For adding and changing actors. The next `draw` renders again.
    [[nodiscard]] vtkRenderer& edit();

    /// Fills `area`, which may reach beyond the projection's viewport. It renders only after an `edit`
    /// or with other arguments. `detail` is samples to a pixel along each side: 2 smooths edges, and 1 or
    /// less is for interaction. Throws transport::Error if the display has no OpenGL 3.2.
    void draw(Painter& painter, Rect area, const Projection& projection, Color background, double scale,
              double detail);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace terascope::viz
