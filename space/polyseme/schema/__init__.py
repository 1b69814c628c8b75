"""What calls take and give: instances, options, requests, results and limits."""
