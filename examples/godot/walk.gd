# Walks a body from the boat to every tablet of island.glb, by its walking surface and on its colliders.
extends Navigation

const METRES_A_SECOND = 6.0
const RADIUS_METRES = 0.3
# A body that takes this long over one point of its path is stuck.
const PATIENCE_SECONDS = 30.0

var body = KinematicBody.new()
var tablets = []
var path = []
var seconds = 0.0


func _ready():
	var island = load("res://island.glb").instance()
	add_child(island)
	prepare(island)
	add_child(body)
	body.global_transform.origin = island.find_node("spawn player").global_transform.origin + Vector3.UP
	dress_body()


func prepare(node):
	if node.name.begins_with("tablet "):
		tablets.append(node)
	# A game would wait for the key.
	if node.name.begins_with("door "):
		node.queue_free()
	if node is MeshInstance:
		for surface in node.mesh.get_surface_count():
			node.mesh.surface_get_material(surface).vertex_color_use_as_albedo = true
	for child in node.get_children():
		prepare(child)


func dress_body():
	var shape = CollisionShape.new()
	shape.shape = SphereShape.new()
	shape.shape.radius = RADIUS_METRES
	var look = CSGCylinder.new()
	look.radius = 0.4
	look.height = 1.7
	look.translation.y = 0.6
	var camera = Camera.new()
	camera.translation = Vector3(0, 18, 12)
	camera.rotation_degrees.x = -55
	camera.far = 400
	camera.environment = Environment.new()
	camera.environment.ambient_light_color = Color(0.5, 0.5, 0.55)
	var sun = DirectionalLight.new()
	sun.rotation_degrees = Vector3(-55, 30, 0)
	sun.light_energy = 0.7
	for part in [shape, look, camera, sun]:
		body.add_child(part)


func _physics_process(delta):
	var at = body.global_transform.origin
	if path.empty():
		set_out(at)
		return
	var way = (path[0] - at) * Vector3(1, 0, 1)
	seconds += delta
	if way.length() < 0.25:
		path.pop_front()
		seconds = 0.0
	elif seconds > PATIENCE_SECONDS:
		finish("stuck at %s" % at, 1)
	var fall = 0.5 if body.is_on_floor() else 8.0
	body.move_and_slide(way.normalized() * METRES_A_SECOND + Vector3.DOWN * fall, Vector3.UP)


func set_out(from):
	if tablets.empty():
		return finish("walked to every tablet", 0)
	var goal = tablets[0].global_transform.origin
	if from.distance_to(goal) < 2.0:
		print("reached ", tablets[0].name)
		tablets.pop_front().hide()
		return
	path = Array(get_simple_path(from, goal))
	if path.empty() or path.back().distance_to(goal) > 2.0 or from.y < -5.0:
		finish("no path to " + tablets[0].name, 1)


func finish(words, status):
	print(words)
	set_physics_process(false)
	get_tree().quit(status)
