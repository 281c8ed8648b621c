"""Streamlit pages and Plotly figures."""
