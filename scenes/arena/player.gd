extends CharacterBody3D
## Up and down walk, left and right turn.


func _physics_process(delta: float) -> void:
	rotate_y(Input.get_axis("ui_right", "ui_left") * 2.5 * delta)
	var step := basis.z * Input.get_axis("ui_up", "ui_down") * 5.0
	velocity = Vector3(step.x, velocity.y - 9.8 * delta, step.z)
	move_and_slide()
