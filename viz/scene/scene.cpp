#include "viz/scene/scene.hpp"

#include <vtkAutoInit.h>
#include <vtkCamera.h>
#include <vtkNew.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkRendererCollection.h>
#include <vtkUnsignedCharArray.h>

#include <tuple>

#include "transport/support/error.hpp"
#include "viz/display/opengl.hpp"

VTK_MODULE_INIT(vtkRenderingOpenGL2)

namespace terascope::viz {
namespace {

/// All scenes share one OpenGL context, and with it their compiled shaders.
std::shared_ptr<vtkRenderWindow> shared_window() {
    static std::weak_ptr<vtkRenderWindow> shared;
    std::shared_ptr<vtkRenderWindow> window = shared.lock();
    if (!window) {
        require_opengl();
        vtkObject::GlobalWarningDisplayOff();
        window = {vtkRenderWindow::New(), [](vtkRenderWindow* made) { made->Delete(); }};
        window->SetOffScreenRendering(1);
        window->SetMultiSamples(0);  // In software it costs more than rendering at twice the size.
        window->SwapBuffersOff();
        shared = window;
    }
    return window;
}

void aim(vtkRenderer& renderer, Rect area, const Projection& projection) {
    const Vector focus = projection.place(area.centre());
    const Vector eye = focus + projection.toward * 1000;
    vtkCamera& camera = *renderer.GetActiveCamera();
    camera.ParallelProjectionOn();
    camera.SetParallelScale(area.height / 2 / projection.points_per_unit);
    camera.SetFocalPoint(focus.x, focus.y, focus.z);
    camera.SetPosition(eye.x, eye.y, eye.z);
    camera.SetViewUp(projection.up.x, projection.up.y, projection.up.z);
    renderer.ResetCameraClippingRange();
}

/// Averages squares of `samples` by `samples` pixels.
Image read_pixels(vtkRenderWindow& window, int width, int height, int samples) {
    const vtkNew<vtkUnsignedCharArray> bytes;
    window.GetRGBACharPixelData(0, 0, width * samples - 1, height * samples - 1, 0, bytes);
    const unsigned char* rgba = bytes->GetPointer(0);
    const std::size_t stride = std::size_t{4} * width * samples;
    const std::size_t last = samples - 1;
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
        const unsigned char* from = rgba + stride * samples * (height - 1 - y);
        for (int x = 0; x < width; ++x, from += 4 * samples) {
            const auto mean = [&](std::size_t part) {
                return (2U + from[part] + from[part + 4 * last] + from[part + stride * last] +
                        from[part + (stride + 4) * last]) /
                       4;
            };
            image.at(x, y) = 0xff000000U | mean(0) << 16U | mean(1) << 8U | mean(2);
        }
    }
    return image;
}

}  // namespace

struct Scene::State {
    std::shared_ptr<vtkRenderWindow> window;
    vtkNew<vtkRenderer> renderer;
    Image image;
    std::tuple<Rect, Projection, Color, double, double> shown;
};

Scene::Scene() : state_(std::make_unique<State>()) {}

Scene::~Scene() {
    if (state_->window) {
        state_->window->RemoveRenderer(state_->renderer);
    }
}

vtkRenderer& Scene::edit() {
    state_->image = {};
    return *state_->renderer;
}

void Scene::draw(Painter& painter, Rect area, const Projection& projection, Color background, double scale,
                 double detail) {
    State& state = *state_;
    const std::tuple wanted{area, projection, background, scale, detail};
    if (state.image.pixels.empty() || state.shown != wanted) {
        if (!state.window) {
            state.window = shared_window();
            state.window->AddRenderer(state.renderer);
        }
        constexpr double longest_side = 8192;  // What every OpenGL 3.2 driver in use can render.
        const double room = longest_side / std::max({area.width, area.height, 1.0});
        const double density = std::min(scale * std::min(detail, 1.0), room);
        const int samples = detail > 1 && scale < 2 && density * 2 <= room ? 2 : 1;
        const int width = std::max(1, static_cast<int>(std::lround(area.width * density)));
        const int height = std::max(1, static_cast<int>(std::lround(area.height * density)));

        vtkRendererCollection& renderers = *state.window->GetRenderers();
        renderers.InitTraversal();
        while (vtkRenderer* renderer = renderers.GetNextItem()) {
            renderer->SetDraw(renderer == state.renderer.Get() ? 1 : 0);
        }
        state.renderer->SetBackground(background.red, background.green, background.blue);
        state.window->SetSize(width * samples, height * samples);
        aim(*state.renderer, area, projection);
        state.window->Render();
        state.image = read_pixels(*state.window, width, height, samples);
        state.shown = wanted;
    }
    painter.image(state.image, area, detail < 1 ? Painter::Filter::smooth : Painter::Filter::nearest);
}

}  // namespace terascope::viz
